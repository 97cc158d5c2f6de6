/* Counts the places from which an exception can leave a body. */
#ifndef ES_ANALYSIS_SOLVER_FAILURES_H
#define ES_ANALYSIS_SOLVER_FAILURES_H

#include "analysis/solver/scc.h"

/* The `throw`s of the class with that key or, for NULL, every throw point, that `body` reaches outside `try` blocks.
 * One in a callee counts once for each call on the way, so moving code into a function changes nothing. Saturates. */
uint32_t es_count_throw_points(es_analysis *analysis, const es_function *body, es_name type);

#endif
