/* The control-flow graph of one body: its edges, an order of its blocks, its loops, and searches along its paths. */
#ifndef ES_IR_CFG_H
#define ES_IR_CFG_H

#include "ir/ir.h"

typedef ES_ARRAY(es_block_id) es_block_ids;

typedef enum es_edges {
    ES_EDGES_NORMAL, /* jumps and branches: the paths on which nothing throws */
    ES_EDGES_ALL,    /* also throws, unwinding and handlers */
} es_edges;

/* The rank of a block that no path from the entry reaches. */
#define ES_UNRANKED UINT32_MAX

typedef struct es_cfg {
    es_arena *arena; /* holds the graph, and the answers of the functions below */
    const es_function *function;
    es_block_ids *successors; /* by block: unwind targets, then the exit's `other`, then its `next` */
    uint32_t count;           /* of reachable blocks */
    es_block_id *order;       /* the reachable blocks in reverse postorder */
    uint32_t *rank;           /* by block: its index in `order` */
    bool *is_header;          /* by block: it is the target of a back edge */
    bool has_loop;
} es_cfg;

es_cfg es_cfg_of(es_arena *arena, const es_function *function, es_edges edges);

/* Changes the order to a reverse postorder in which all of a loop comes before the blocks that follow it. */
void es_cfg_order_by_loops(es_cfg *cfg);

/* By block. Unreachable blocks count as predecessors too. */
es_block_ids *es_cfg_predecessors(const es_cfg *cfg);

/* By block, whether a path of at least one edge leads to it from `from`. A path may enter a block that `stops` marks,
 * but does not leave it. `stops` may be NULL. */
bool *es_cfg_reach(const es_cfg *cfg, es_block_id from, const bool *stops);

/* By block, whether it is in the natural loop of `head`: it leads to `head`, and is reached only through `head`. */
bool *es_cfg_loop(const es_cfg *cfg, es_block_id head);

typedef enum es_visit {
    ES_VISIT_CONTINUE, /* go on to the block's successors */
    ES_VISIT_PRUNE,    /* this path ends here */
    ES_VISIT_FOUND,    /* the search ends */
} es_visit;

/* Looks at a block, from the instruction with the index `first` on. */
typedef es_visit es_visitor(void *context, es_block_id block, uint32_t first);

/* Searches depth first from an instruction, taking a branch's true side first, and returns whether `visit` found
 * something. Each block is visited once from its start, so a loop can lead back to the part of `from` before `first`.
 */
bool es_cfg_search(const es_cfg *cfg, es_block_id from, uint32_t first, es_visitor *visit, void *context);

/* Follows `next` from `block` through jumps and branches, as unwinding runs through clean-up code, and returns the
 * first block that ends otherwise or that `stops` (may be NULL) marks. ES_BLOCK_EXIT when there is none. */
es_block_id es_cleanup_end(const es_function *function, es_block_id block, const bool *stops);

/* The first CATCH that an exception meets when it unwinds to `block`; NULL when it leaves the function. */
const es_exit *es_first_catch(const es_function *function, es_block_id block);

#endif
