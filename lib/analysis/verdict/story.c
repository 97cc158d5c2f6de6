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
    return a->site == b->site && a->inner && b->inner && a->inner->function == b->inner->function;
}

/* Sets the story's sequence if its two sites, or two further down the same calls, explain it. */
static bool explain(es_arena *arena, es_story *story)
{
    const es_trace *cause = story->cause;
    const es_trace *thrown = story->thrown;

    if (is_one_call(cause, thrown)) {
        es_story inner = {ES_CAUSE_THEN_THROW, story->depth + 1, cause->inner, thrown->inner, story->holder_depth};

        if (explain(arena, &inner)) {
            *story = inner;
            return true;
        }
    }
    es_cfg cfg = es_cfg_of(arena, cause->function, ES_EDGES_ALL);
    bool are_apart = cause->site != thrown->site;

    es_cfg_order_by_loops(&cfg);
    if (leads_to(&cfg, cause->site, thrown->site, ONWARD))
        return true;
    if (are_apart && leads_to(&cfg, thrown->site, cause->site, BY_UNWINDING))
        story->sequence = ES_CAUSE_IN_UNWINDING;
    else if (leads_to(&cfg, cause->site, thrown->site, AROUND_A_LOOP))
        story->sequence = ES_THROW_ON_LATER_TURN;
    return story->sequence != ES_CAUSE_THEN_THROW;
}

es_story es_story_of(const es_defect *defect)
{
    es_story story = {.cause = defect->cause, .thrown = defect->thrown.trace};
    es_arena scratch = {0};

    if (!story.cause || !story.thrown || story.cause->function != story.thrown->function)
        return story;
    /* Above the holder, both lie in one and the same call. */
    while (story.cause->function != defect->holder && is_one_call(story.cause, story.thrown))
        story = (es_story){ES_CAUSE_THEN_THROW, story.depth + 1, story.cause->inner, story.thrown->inner,
                           story.depth + 1};
    explain(&scratch, &story);
    es_arena_free(&scratch);
    return story;
}
