/* Validates a cached summary by making its recorded lookups again. */
#ifndef ES_ANALYSIS_SOLVER_REPLAY_H
#define ES_ANALYSIS_SOLVER_REPLAY_H

#include "analysis/query/dependencies.h"
#include "analysis/solver/scc.h"

/* There must be `dependencies`. */
void es_note_summary(es_analysis *analysis, const es_function *function, const es_calling_context *calling_context,
                     const es_summary *summary);

/* Asks the questions again, in order, and stops at the first that gets another answer. A run would have asked just
 * these, so summaries are derived in the same order as without kept ones, and cycles end alike. */
bool es_dependencies_hold(es_analysis *analysis, es_wire lookups);

#endif
