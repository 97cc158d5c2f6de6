/* Judges the states in which a function ends, and completes its summary. */
#ifndef ES_ANALYSIS_VERDICT_VERDICT_H
#define ES_ANALYSIS_VERDICT_VERDICT_H

#include "analysis/exec/call.h"

/* Takes ownership of the states, whose garbage must have been collected. */
void es_conclude(es_run *run, es_exits *ends);

#endif
