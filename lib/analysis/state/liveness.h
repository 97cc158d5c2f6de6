/* What is the same on all paths of a body: the order of its blocks, its fixed values, and liveness. */
#ifndef ES_ANALYSIS_STATE_LIVENESS_H
#define ES_ANALYSIS_STATE_LIVENESS_H

#include "analysis/term/term.h"
#include "base/map.h"

typedef struct es_flow {
    /* As in es_cfg, ordered by loops. */
    uint32_t count;
    es_block_id *order;
    uint32_t *rank;
    bool *is_header;

    const es_term **fixed;  /* by register: its value, if that is the same on every path */
    const es_term **locals; /* their places */
    es_map twins;           /* by call or allocation in a reversed expression: the id of that in the other order */

    /* As in es_liveness. */
    uint32_t *last_use;
    uint32_t *bit;
    uint32_t words;
    uint64_t *live;
} es_flow;

static inline bool es_flow_is_live(const es_flow *flow, es_block_id block, uint32_t bit)
{
    return flow->live[(size_t)block * flow->words + bit / 64] >> bit % 64 & 1;
}

#endif
