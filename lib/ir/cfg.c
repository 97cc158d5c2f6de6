/* Every walk marks the blocks that it has entered, and so ends. */
#include "ir/cfg.h"

/* ---- Edges ---- */

static void add_edge(es_arena *arena, es_block_ids *list, es_block_id target)
{
    if (target != ES_BLOCK_EXIT && (!list->count || list->items[list->count - 1] != target))
        ES_PUSH(arena, list, target);
}

static bool exits_normally(const es_exit *exit)
{
    return exit->kind == ES_EXIT_JUMP || exit->kind == ES_EXIT_BRANCH;
}

static es_block_ids successors_of(es_arena *arena, const es_block *block, es_edges edges)
{
    es_exit_kind kind = block->exit.kind;
    es_block_ids list = {0};

    if (edges == ES_EDGES_ALL) {
        ES_EACH(instruction, &block->instructions)
            if (es_may_unwind(instruction))
                add_edge(arena, &list, instruction->unwind);
    } else if (!exits_normally(&block->exit)) {
        return list;
    }
    if (kind == ES_EXIT_BRANCH || kind == ES_EXIT_CATCH)
        add_edge(arena, &list, block->exit.other);
    if (kind != ES_EXIT_RETURN && kind != ES_EXIT_RESUME && kind != ES_EXIT_UNREACHABLE)
        add_edge(arena, &list, block->exit.next);
    return list;
}

es_block_ids *es_cfg_predecessors(const es_cfg *cfg)
{
    es_block_ids *predecessors = ES_NEW_ARRAY(cfg->arena, es_block_ids, cfg->function->blocks.count);

    for (es_block_id id = 0; id < cfg->function->blocks.count; id++)
        ES_EACH(next, &cfg->successors[id])
            ES_PUSH(cfg->arena, &predecessors[*next], id);
    return predecessors;
}

/* ---- Order ---- */

/* Edges that leave a loop are taken first, which puts their targets after the loop once the order is reversed. */
static void add_postorder(es_cfg *cfg, es_block_id block, const uint32_t *loop_depth)
{
    cfg->rank[block] = 0;
    ES_EACH(next, &cfg->successors[block])
        if (loop_depth && cfg->rank[*next] == ES_UNRANKED && loop_depth[*next] < loop_depth[block])
            add_postorder(cfg, *next, loop_depth);
    ES_EACH(next, &cfg->successors[block])
        if (cfg->rank[*next] == ES_UNRANKED)
            add_postorder(cfg, *next, loop_depth);
    cfg->order[cfg->count++] = block;
}

/* `loop_depth` may be NULL. */
static void rank_blocks(es_cfg *cfg, const uint32_t *loop_depth)
{
    for (es_block_id id = 0; id < cfg->function->blocks.count; id++) {
        cfg->rank[id] = ES_UNRANKED;
        cfg->is_header[id] = false;
    }
    cfg->count = 0;
    add_postorder(cfg, 0, loop_depth);
    for (uint32_t i = 0; i < cfg->count; i++)
        cfg->rank[cfg->order[i]] = cfg->count - 1 - i;
    for (es_block_id id = 0; id < cfg->function->blocks.count; id++) {
        if (cfg->rank[id] == ES_UNRANKED)
            continue;
        cfg->order[cfg->rank[id]] = id;
        ES_EACH(next, &cfg->successors[id])
            if (cfg->rank[*next] <= cfg->rank[id])
                cfg->is_header[*next] = cfg->has_loop = true;
    }
}

es_cfg es_cfg_of(es_arena *arena, const es_function *function, es_edges edges)
{
    uint32_t count = function->blocks.count;
    es_cfg cfg = {.arena = arena,
                  .function = function,
                  .successors = ES_NEW_ARRAY(arena, es_block_ids, count),
                  .order = ES_NEW_ARRAY(arena, es_block_id, count),
                  .rank = ES_NEW_ARRAY(arena, uint32_t, count),
                  .is_header = ES_NEW_ARRAY(arena, bool, count)};

    for (es_block_id id = 0; id < count; id++)
        cfg.successors[id] = successors_of(arena, &function->blocks.items[id], edges);
    if (count)
        rank_blocks(&cfg, NULL);
    return cfg;
}

/* A header's loop is taken to be the later blocks that lead back to it, which also covers a `goto` into a loop. */
static uint32_t *loop_depths(const es_cfg *cfg)
{
    const es_block_ids *predecessors = es_cfg_predecessors(cfg);
    uint32_t *depth = ES_NEW_ARRAY(cfg->arena, uint32_t, cfg->function->blocks.count);
    uint32_t *latest_loop = ES_NEW_ARRAY(cfg->arena, uint32_t, cfg->function->blocks.count);
    es_block_ids pending = {0};

    for (uint32_t rank = 0; rank < cfg->count; rank++) {
        if (cfg->is_header[cfg->order[rank]])
            ES_PUSH(cfg->arena, &pending, cfg->order[rank]);
        while (pending.count) {
            es_block_id block = pending.items[--pending.count];

            if (latest_loop[block] == rank + 1)
                continue;
            latest_loop[block] = rank + 1;
            depth[block]++;
            ES_EACH(before, &predecessors[block])
                if (cfg->rank[*before] >= rank && cfg->rank[*before] != ES_UNRANKED)
                    ES_PUSH(cfg->arena, &pending, *before);
        }
    }
    return depth;
}

void es_cfg_order_by_loops(es_cfg *cfg)
{
    if (cfg->has_loop)
        rank_blocks(cfg, loop_depths(cfg));
}

/* ---- Paths ---- */

static bool *new_marks(const es_cfg *cfg)
{
    return ES_NEW_ARRAY(cfg->arena, bool, cfg->function->blocks.count);
}

static bool *reach_along(const es_cfg *cfg, const es_block_ids *edges, es_block_id from, const bool *stops)
{
    bool *is_reached = new_marks(cfg);
    es_block_ids pending = {0};

    ES_PUSH(cfg->arena, &pending, from);
    while (pending.count) {
        es_block_id id = pending.items[--pending.count];

        ES_EACH(next, &edges[id]) {
            if (!is_reached[*next] && !(stops && stops[*next]))
                ES_PUSH(cfg->arena, &pending, *next);
            is_reached[*next] = true;
        }
    }
    return is_reached;
}

bool *es_cfg_reach(const es_cfg *cfg, es_block_id from, const bool *stops)
{
    return reach_along(cfg, cfg->successors, from, stops);
}

bool *es_cfg_loop(const es_cfg *cfg, es_block_id head)
{
    bool *is_head = new_marks(cfg);

    is_head[head] = true;
    bool *is_outside = head ? es_cfg_reach(cfg, 0, is_head) : is_head;
    is_outside[0] = true;
    bool *is_inside = reach_along(cfg, es_cfg_predecessors(cfg), head, is_outside);
    for (es_block_id id = 0; id < cfg->function->blocks.count; id++)
        is_inside[id] = id == head || (is_inside[id] && !is_outside[id]);
    return is_inside;
}

static bool search(const es_cfg *cfg, es_block_id id, uint32_t first, es_visitor *visit, void *context, bool *is_seen)
{
    if (!first && is_seen[id])
        return false;
    is_seen[id] |= !first;
    es_visit answer = visit(context, id, first);
    for (uint32_t i = cfg->successors[id].count; answer == ES_VISIT_CONTINUE && i > 0; i--)
        if (search(cfg, cfg->successors[id].items[i - 1], 0, visit, context, is_seen))
            return true;
    return answer == ES_VISIT_FOUND;
}

bool es_cfg_search(const es_cfg *cfg, es_block_id from, uint32_t first, es_visitor *visit, void *context)
{
    es_arena scratch = {0};
    bool found = search(cfg, from, first, visit, context, ES_NEW_ARRAY(&scratch, bool, cfg->function->blocks.count));

    es_arena_free(&scratch);
    return found;
}

es_block_id es_cleanup_end(const es_function *function, es_block_id block, const bool *stops)
{
    for (uint32_t steps = 0; block != ES_BLOCK_EXIT && steps < function->blocks.count; steps++) {
        const es_exit *exit = &function->blocks.items[block].exit;

        if (!exits_normally(exit) || (stops && stops[block]))
            return block;
        block = exit->next;
    }
    return ES_BLOCK_EXIT;
}

const es_exit *es_first_catch(const es_function *function, es_block_id block)
{
    es_block_id end = es_cleanup_end(function, block, NULL);
    const es_exit *exit = end == ES_BLOCK_EXIT ? NULL : &function->blocks.items[end].exit;

    return exit && exit->kind == ES_EXIT_CATCH ? exit : NULL;
}
