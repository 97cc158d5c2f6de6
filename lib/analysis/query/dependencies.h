/* What the run through one body asks about the rest of the program. Given the rules, its summary depends on the body,
 * the calling context and the answers alone. So whatever a run reads of the program must come through a function that
 * notes a question here, or through a pointer that such a function returned. */
#ifndef ES_ANALYSIS_QUERY_DEPENDENCIES_H
#define ES_ANALYSIS_QUERY_DEPENDENCIES_H

#include "analysis/engine.h"
#include "base/wire.h"

typedef struct es_dependencies {
    es_buffer asked; /* in order, with the answers */
    es_arena scratch;
    es_map seen;
    uint64_t subject;   /* of the latest */
    bool is_incomplete; /* something was asked that a later run could not ask again */
} es_dependencies;

void es_dependencies_free(es_dependencies *dependencies);

/* Like es_note_dependency, for subjects that take more than one fingerprint to name. Without `dependencies` it does
 * nothing. */
void es_note_dispatch(es_analysis *analysis, es_query_kind query, const es_function *method, const es_type *receiver,
                      const void *answer);
/* There must be `dependencies`. */
void es_note_summary(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context,
                     const es_summary *summary);

/* Asks the questions again, in order, and stops at the first that gets another answer. A run would have asked just
 * these, so summaries are derived in the same order as without kept ones, and cycles end alike. */
bool es_dependencies_hold(es_analysis *analysis, es_wire asked);

#endif
