/* Works out, before a body is interpreted, what is the same on all of its paths. */
#ifndef ES_ANALYSIS_EXEC_FLOW_H
#define ES_ANALYSIS_EXEC_FLOW_H

#include "analysis/exec/run.h"
#include "analysis/state/liveness.h"

void es_flow_build(es_run *run, es_flow *out);

/* The id of the `index`th instruction of the block with that rank. Both orders of evaluation give a call the same one,
 * so that they name its result and its objects alike and can be joined without loss. */
int64_t es_flow_point(const es_flow *flow, const es_instruction *instruction, uint32_t rank, uint32_t index);

#endif
