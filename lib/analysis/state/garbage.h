/* Forgetting what no longer matters, so that states can be joined without loss. */
#ifndef ES_ANALYSIS_STATE_GARBAGE_H
#define ES_ANALYSIS_STATE_GARBAGE_H

#include "analysis/state/liveness.h"
#include "analysis/state/state.h"

/* Drops the registers that `block` does not need, the locals and fresh objects that nothing can reach, and the
 * constraints about them. A resource that is still held stays, as lost. Without `flow`, the function has ended. */
void es_state_collect_garbage(es_state *state, const es_flow *flow, es_block_id block);

/* The state goes back to the head of the loop whose first block has that rank. What the turn has named is no longer
 * one thing, and the count of turns goes up. Rank 0 ages everything. */
void es_state_age(es_arena *arena, es_state *state, uint32_t rank);

/* Rewrites every term of a state. */
void es_state_rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places);

#endif
