/* Bounds the depth of recursion. Summaries are derived on demand, and each level of a call chain holds stack and
 * memory. */
#ifndef ES_ANALYSIS_SOLVER_DESCENT_H
#define ES_ANALYSIS_SOLVER_DESCENT_H

#include "analysis/solver/scc.h"

/* Derives the very long chains of calls below the rows from the bottom up, a stretch at a time. */
void es_derive_long_chains(es_analysis *analysis, const es_results *results);

#endif
