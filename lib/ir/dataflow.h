/* A forward dataflow solver. It sweeps over the blocks in the graph's order, and each sweep starts afresh from the
 * entry state and from what the sweep before it sent along back edges. */
#ifndef ES_IR_DATAFLOW_H
#define ES_IR_DATAFLOW_H

#include "ir/cfg.h"

typedef struct es_dataflow es_dataflow;

/* A state is `state_size` bytes, compared as bytes. All zeros means that no path arrives. */
typedef struct es_dataflow_problem {
    size_t state_size;
    void (*join)(void *into, const void *from);
    /* Given the state at the start of a block, calls es_dataflow_send for each way out of it. Every sweep begins with
     * block 0, so that is the place to discard what an earlier sweep has noted. */
    void (*transfer)(void *context, es_dataflow *flow, es_block_id block, const void *state);
    uint32_t most_sweeps;
} es_dataflow_problem;

/* Returns whether it reached a fixpoint within `most_sweeps`. */
bool es_dataflow_solve(const es_cfg *cfg, const es_dataflow_problem *problem, void *context, const void *entry);

/* Joins `state` into the start of a successor. Does nothing for ES_BLOCK_EXIT. */
void es_dataflow_send(es_dataflow *flow, es_block_id to, const void *state);

#endif
