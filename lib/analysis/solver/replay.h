/* Validates a cached summary by making its recorded lookups again. */
#ifndef ES_ANALYSIS_SOLVER_REPLAY_H
#define ES_ANALYSIS_SOLVER_REPLAY_H

#include "analysis/query/dependencies.h"
#include "analysis/solver/scc.h"

/* Records the use of a callee's summary as a dependency. `analysis->dependencies` must be set. */
void es_note_summary(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context,
                     const es_summary *summary);

/* Repeats the lookups in order, and returns false at the first whose answer differs. Interpreting the body would make
 * the same lookups, so summaries are derived in the same order as without the cache, and cycles give the same
 * results. */
bool es_dependencies_hold(es_analysis *analysis, es_wire lookups);

#endif
