/* A second opinion on NoThrow. A plain search of the control-flow and call graphs, which knows nothing of values, looks
 * for a way from a throw point out of the function. Each such way must be cut by something that the interpreter has
 * recorded. */
#ifndef ES_ANALYSIS_SOLVER_MAY_THROW_H
#define ES_ANALYSIS_SOLVER_MAY_THROW_H

#include "analysis/query/lookup.h"

/* Adds to the NoThrow `result` of `body` what rules out its throw points, or the assumption that something does. */
void es_may_throw_review(es_analysis *analysis, const es_function *body, es_result *result);

#endif
