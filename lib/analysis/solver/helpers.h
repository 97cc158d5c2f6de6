/* Uses further cores once much has had to be derived. The main process still goes through every row in order, and takes
 * a helper's summary only as it would a cached one, after repeating its lookups. So helpers can change no result. */
#ifndef ES_ANALYSIS_SOLVER_HELPERS_H
#define ES_ANALYSIS_SOLVER_HELPERS_H

#include "analysis/solver/scc.h"

#include <sys/types.h>

/* Set the first two; the rest starts as zero. */
typedef struct es_helpers {
    es_analysis *analysis;
    es_results *results;
    bool were_tried;
    struct es_exchange *exchange;
    ES_ARRAY(pid_t) processes;
} es_helpers;

/* Call before each row is judged, in order. It starts the helpers when they are worth it. */
void es_helpers_reach(es_helpers *helpers, uint32_t row);

/* Call after the last row. */
void es_helpers_stop(es_helpers *helpers);

#endif
