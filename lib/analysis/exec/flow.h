/* The shape of one body: an order of its blocks in which loops come before what follows them, and liveness. */
#ifndef ES_ANALYSIS_EXEC_FLOW_H
#define ES_ANALYSIS_EXEC_FLOW_H

#include "analysis/exec/run.h"
#include "analysis/state/liveness.h"

void es_flow_build(es_run *run, es_flow *out);

#endif
