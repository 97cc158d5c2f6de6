/* How a walk that follows ranges goes round a loop. It keeps one state for each entry into the loop, and only what the
 * last round sends out goes on, since that covers what the rounds before it sent. */
#ifndef ES_ANALYSIS_EXEC_ROUNDS_H
#define ES_ANALYSIS_EXEC_ROUNDS_H

#include "analysis/exec/run.h"
#include "analysis/state/liveness.h"

/* A state on its way to `target`. */
typedef struct es_edge_state {
    es_state *state;
    es_block_id target;
} es_edge_state;

typedef ES_ARRAY(es_edge_state) es_edge_states;

typedef struct es_loop {
    es_block_id header;
    const bool *members; /* by block */
    uint32_t last_rank;
    struct es_loop *outer;
    es_states repeating;    /* they have come back to the header in this round; one for each entry */
    es_edge_states leaving; /* they have left in this round */
} es_loop;

/* By block: the innermost loop that it lies in, or NULL. */
es_loop **es_loops_of(es_run *run, const es_flow *flow);

/* Takes `state` if it goes back to the header of `loop`, or out of it. */
bool es_loop_hold(es_run *run, const es_flow *flow, es_loop *loop, es_state *state, es_block_id target);

#endif
