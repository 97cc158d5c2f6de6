/* The shape of one body: an order of its blocks in which loops come before what follows them, and liveness. */
#ifndef ES_ANALYSIS_STATE_LIVENESS_H
#define ES_ANALYSIS_STATE_LIVENESS_H

#include "analysis/term/term.h"

typedef struct es_flow {
    uint32_t count;        /* of reachable blocks */
    es_block_id *order;    /* by rank */
    uint32_t *rank;        /* by block */
    bool *is_header;       /* by block: some edge comes back to it */
    const es_term **fixed; /* by register: its value, if that is the same on every path */
    const es_term **locals;
    uint32_t *last_use; /* by register: an index in its block; UINT32_MAX when other blocks use it */
    uint32_t *bit;      /* by register, for those that other blocks use; the locals' bits come first */
    uint32_t words;
    uint64_t *live; /* by block, on entry */
} es_flow;

static inline bool es_flow_is_live(const es_flow *flow, es_block_id block, uint32_t bit)
{
    return flow->live[(size_t)block * flow->words + bit / 64] >> bit % 64 & 1;
}

#endif
