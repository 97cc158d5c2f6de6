/* Reads a level, with its evidence, off a summary. */
#ifndef ES_ANALYSIS_VERDICT_LEVELS_H
#define ES_ANALYSIS_VERDICT_LEVELS_H

#include "analysis/exec/run.h"

/* Fills all but `definition`, `callees` and `bodies`. */
void es_level_of(es_analysis *analysis, const es_function *body, const es_summary *summary, es_result *out);

/* Makes the result for `body` rest on `assumption`. */
void es_level_assume(es_analysis *analysis, const es_function *body, const es_assumption *assumption, es_result *out);

#endif
