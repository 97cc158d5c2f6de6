/* The end of an object that several owners share. */
#ifndef ES_ANALYSIS_EXEC_DROPPED_H
#define ES_ANALYSIS_EXEC_DROPPED_H

#include "analysis/exec/run.h"
#include "analysis/state/liveness.h"

/* Runs the destructors of the shared objects that this function has created and can no longer reach on entering
 * `block`, whichever code dropped the last pointer to them. `flow` is NULL at the end of the function. */
es_state *es_destroy_dropped(es_run *run, es_state *state, const es_flow *flow, es_block_id block);

#endif
