/* Which functions have a reason to be noexcept. */
#ifndef ES_CHECKS_NOEXCEPT_NEEDS_H
#define ES_CHECKS_NOEXCEPT_NEEDS_H

#include "analysis/analysis.h"

/* Set `analysis`; the rest starts zeroed. */
typedef struct es_noexcept_needs {
    es_analysis *analysis;
    bool is_surveyed;
    es_map needed; /* by function key */
} es_noexcept_needs;

/* Whether it is a move, a swap or a destructor, runs during unwinding, is a callback, overrides a noexcept method, or
 * is named by `noexcept_allowed`. `needs` is an es_noexcept_needs. */
bool es_noexcept_is_needed(void *needs, const es_result *row);

#endif
