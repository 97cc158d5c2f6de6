/* Drops what can no longer affect a result, so that more states become equal. */
#ifndef ES_ANALYSIS_STATE_GARBAGE_H
#define ES_ANALYSIS_STATE_GARBAGE_H

#include "analysis/state/liveness.h"
#include "analysis/state/product.h"

/* Drops the registers that `block` does not need, the locals and fresh objects that nothing can reach, and the
 * constraints about them. A resource that is still held stays, as lost. Without `flow`, the function has ended. */
void es_state_collect_garbage(es_state *state, const es_flow *flow, es_block_id block);

/* The recency abstraction, for a back edge to the loop whose head has that rank. The objects and symbols that this
 * iteration made are merged with those of earlier ones, and the iteration count goes up. Rank 0 does this to all. */
void es_state_end_iteration(es_arena *arena, es_state *state, uint32_t rank);

#endif
