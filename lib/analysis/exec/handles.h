/* Calls of C functions that have no body, model or rule. They are unknown, but the project's code may show that they
 * acquire, use or release a handle. */
#ifndef ES_ANALYSIS_EXEC_HANDLES_H
#define ES_ANALYSIS_EXEC_HANDLES_H

#include "analysis/exec/call.h"

void es_invoke_c(es_run *run, es_state *state, const es_invocation *call, es_exits *out);

/* If the defect is caused by one side of an inferred pair, cites the code that shows the pair. */
void es_handles_add_grounds(es_analysis *analysis, es_defect *defect);

#endif
