/* A defect records two traces, and no order between them. Both begin with the same calls, so the order is that of the
 * two sites in the function where they part, which its control-flow graph gives. */
#include "analysis/verdict/story.h"

#include "ir/cfg.h"

/* A search of one body for a site. */
typedef struct hunt {
    const es_cfg *cfg;
    uint32_t site;
    bool may_loop;
    bool *is_seen; /* by block */
    es_block_ids waiting;
} hunt;

static void follow(hunt *h, es_block_id from, es_block_id to)
{
    if (to == ES_BLOCK_EXIT || h->is_seen[to] || (!h->may_loop && h->cfg->rank[to] <= h->cfg->rank[from]))
        return;
    h->is_seen[to] = true;
    ES_PUSH(h->cfg->arena, &h->waiting, to);
}

static bool has_effect_at(const es_instruction *instruction, uint32_t site)
{
    return instruction->site == site && !es_is_value(instruction) && instruction->op != ES_OP_DECLARE;
}

static bool throws_at(const es_exit *exit, uint32_t site)
{
    return exit->site == site && (exit->kind == ES_EXIT_THROW || exit->kind == ES_EXIT_RETHROW);
}

/* Looks at a block from its instruction `first` on, and queues what follows it. */
static bool visit(hunt *h, es_block_id id, uint32_t first)
{
    const es_block *block = &h->cfg->function->blocks.items[id];

    for (uint32_t i = first; i < block->instructions.count; i++)
        if (has_effect_at(&block->instructions.items[i], h->site))
            return true;
    ES_EACH(next, &h->cfg->successors[id])
        follow(h, id, *next);
    return throws_at(&block->exit, h->site);
}

typedef enum way { ONWARD, AROUND_A_LOOP, BY_UNWINDING } way;

/* Whether the code at the site `to` can run after that at `from`. */
static bool leads_to(const es_cfg *cfg, uint32_t from, uint32_t to, way how)
{
    const es_function *function = cfg->function;
    hunt h = {cfg, to, how == AROUND_A_LOOP, ES_NEW_ARRAY(cfg->arena, bool, function->blocks.count), {0}};

    for (uint32_t i = 0; i < cfg->count; i++) {
        es_block_id id = cfg->order[i];
        const es_block *block = &function->blocks.items[id];

        for (uint32_t k = 0; k < block->instructions.count; k++) {
            const es_instruction *instruction = &block->instructions.items[k];

            if (!has_effect_at(instruction, from))
                continue;
            if (how == BY_UNWINDING && es_may_unwind(instruction))
                follow(&h, id, instruction->unwind);
            if (how != BY_UNWINDING && visit(&h, id, k + 1))
                return true;
        }
        if (how == BY_UNWINDING && throws_at(&block->exit, from))
            follow(&h, id, block->exit.next);
    }
    for (uint32_t i = 0; i < h.waiting.count; i++)
        if (visit(&h, h.waiting.items[i], 0))
            return true;
    return false;
}

static bool is_one_call(const es_trace *a, const es_trace *b)
{
    return a->site == b->site && a->inner && b->inner && a->inner->function == b->inner->function &&
           !es_is_archetype(a->inner->function);
}

static es_fork inside(es_fork fork)
{
    return (es_fork){fork.depth + 1, fork.cause->inner, fork.thrown->inner};
}

static bool is_in_one_body(es_fork fork)
{
    return fork.cause && fork.thrown && fork.cause->function == fork.thrown->function;
}

es_fork es_fork_at_holder(const es_defect *defect)
{
    es_fork fork = {0, defect->cause, defect->thrown.trace};
    es_fork holder = fork;

    while (is_in_one_body(fork) && is_one_call(fork.cause, fork.thrown)) {
        fork = inside(fork);
        /* A long trace may have lost the holder's step. */
        if (fork.cause->function == defect->holder || holder.cause->function != defect->holder)
            holder = fork;
    }
    return holder;
}

/* Whether the two sites, or two further down the same calls, show an order. Only then are `fork` and `out` set. */
static bool explain(es_arena *arena, es_fork *fork, es_sequence *out)
{
    uint32_t cause = fork->cause->site;
    uint32_t thrown = fork->thrown->site;

    if (is_one_call(fork->cause, fork->thrown)) {
        es_fork inner = inside(*fork);

        if (explain(arena, &inner, out)) {
            *fork = inner;
            return true;
        }
    }
    es_cfg cfg = es_cfg_of(arena, fork->cause->function, ES_EDGES_ALL);

    es_cfg_order_by_loops(&cfg);
    if (leads_to(&cfg, cause, thrown, ONWARD))
        *out = ES_CAUSE_THEN_THROW;
    else if (cause != thrown && leads_to(&cfg, thrown, cause, BY_UNWINDING))
        *out = ES_CAUSE_IN_UNWINDING;
    else if (leads_to(&cfg, cause, thrown, AROUND_A_LOOP))
        *out = ES_THROW_ON_LATER_TURN;
    else
        return false;
    return true;
}

es_sequence es_fork_follow(es_fork *fork)
{
    es_sequence sequence = ES_CAUSE_THEN_THROW;
    es_arena scratch = {0};

    if (is_in_one_body(*fork))
        explain(&scratch, fork, &sequence);
    es_arena_free(&scratch);
    return sequence;
}
