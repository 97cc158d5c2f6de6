/* Works out, before a body is interpreted, what is the same on all of its paths. */
#ifndef ES_ANALYSIS_EXEC_FLOW_H
#define ES_ANALYSIS_EXEC_FLOW_H

#include "analysis/exec/run.h"
#include "analysis/state/liveness.h"

void es_flow_build(es_run *run, es_flow *out);

#endif
