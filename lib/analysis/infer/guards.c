/* Finds guards: a function skips some work when a member says that it is done, and writes that member before the work
 * has given the other members their values. The guard is a flag that says that work is due, or the first thing that a
 * lazy set-up makes. */
#include "analysis/infer/paths.h"
#include "analysis/infer/uses.h"
#include "analysis/query/policy.h"

/* One test of a member, as a possible guard. */
typedef struct candidate {
    es_inferring *in;
    const es_use_index *uses;
    const es_paths *paths;
    const es_member *guard;
    bool is_flag;
    bool is_due_when_set;
    es_block_id test;
    bool *is_outside; /* by block: the test, and what runs when the work is skipped */
    bool *has_work;   /* by block: work is done in it or after it */
    es_map *helpers;  /* by method: whether it does work */
    es_spot start;
    es_stretch stretch;
} candidate;

/* ---- The work ---- */

/* A lazy set-up is the only source of the member, and nothing copes with its absence but clean-up. */
static bool is_set_up_only_here(const candidate *c, const es_member *member, const es_function *writer)
{
    const es_member_uses *uses = es_uses_of(c->uses, member);

    ES_EACH(worker, &uses->workers)
        if (*worker != writer && !es_is_among(&es_uses_of(c->uses, c->guard)->writers, *worker))
            return false;
    ES_EACH(tester, &uses->testers)
        if (!es_map_get(&c->uses->tearing_down, *tester) && !es_is_among(&uses->clearers, *tester))
            return false;
    return true;
}

static bool is_work(const candidate *c, const es_function *body, es_producers producers,
                    const es_instruction *instruction);

static bool does_work(const candidate *c, const es_function *helper)
{
    bool *found = es_map_get(c->helpers, helper);
    es_arena scratch = {0};

    if (found)
        return *found;
    found = ES_NEW(c->paths->cfg.arena, bool);
    es_map_put(c->paths->cfg.arena, c->helpers, helper, found);
    es_producers producers = es_producers_of(&scratch, helper);
    ES_EACH(block, &helper->blocks)
        ES_EACH(instruction, &block->instructions)
            *found = *found || is_work(c, helper, producers, instruction);
    es_arena_free(&scratch);
    return *found;
}

/* Whether it gives a value to another member of the guard's object, by itself or through a method. */
static bool is_work(const candidate *c, const es_function *body, es_producers producers,
                    const es_instruction *instruction)
{
    es_member_write write = es_member_written(c->in, producers, instruction, NULL);
    const es_function *callee = es_infer_callee(c->in, instruction);

    if (write.how >= ES_WRITES_VALUE && write.member->field->name != c->guard->field->name &&
        (write.member->owner == c->guard->owner ||
         (c->is_due_when_set && write.member->owner->key == c->paths->body->owner)))
        return c->is_due_when_set || is_set_up_only_here(c, write.member, body);
    return callee && callee->kind == ES_FUNCTION_METHOD && callee->blocks.count &&
           callee->owner == c->paths->body->owner && does_work(c, callee);
}

/* The index after the block's last work, from `first` on; `first` when there is none. */
static uint32_t end_of_work(const candidate *c, es_block_id id, uint32_t first)
{
    const es_block *block = &c->paths->body->blocks.items[id];
    uint32_t end = block->instructions.count;

    while (end > first && !is_work(c, c->paths->body, c->paths->producers, &block->instructions.items[end - 1]))
        end--;
    return end;
}

/* ---- The stretch ---- */

/* A call that writes a member through an argument, and whose result says whether it has. */
static bool gives_status(const candidate *c, const es_instruction *instruction)
{
    return es_member_written(c->in, c->paths->producers, instruction, NULL).how == ES_WRITES_OUTPUT &&
           instruction->result;
}

/* The place after the next call, which is taken to check a status. If a branch comes first, that block's end. */
static es_spot after_check(const candidate *c, es_spot at)
{
    for (;; at = (es_spot){c->paths->body->blocks.items[at.block].exit.next, 0}) {
        const es_block *block = &c->paths->body->blocks.items[at.block];

        while (at.index < block->instructions.count)
            if (block->instructions.items[at.index++].op == ES_OP_CALL)
                return at;
        if (block->exit.kind != ES_EXIT_JUMP || c->is_outside[block->exit.next] ||
            c->paths->cfg.is_header[block->exit.next])
            return at;
    }
}

static bool follows_call(const candidate *c, es_spot at)
{
    return at.index && es_instruction_at(c->paths->body, (es_spot){at.block, at.index - 1})->op == ES_OP_CALL;
}

static bool work_follows(const candidate *c, es_block_id id)
{
    ES_EACH(next, &c->paths->cfg.successors[id])
        if (c->has_work[*next])
            return true;
    return false;
}

static es_visit visit_stretch(void *context, es_block_id id, uint32_t first)
{
    candidate *c = context;
    const es_block *block = &c->paths->body->blocks.items[id];
    bool goes_on = work_follows(c, id) || !c->paths->returns[id];

    if (c->is_outside[id] || (c->paths->returns[id] && !c->has_work[id]))
        return ES_VISIT_PRUNE;
    uint32_t end = end_of_work(c, id, first);
    if (end > first && !c->stretch.end)
        c->stretch.end = block->instructions.items[end - 1].site;
    es_stretch_cover(c->in->analysis->arena, &c->stretch, block, first, goes_on ? ES_STRETCH_TO_EXIT : end);
    if (goes_on || end == first || !gives_status(c, &block->instructions.items[end - 1]))
        return goes_on ? ES_VISIT_CONTINUE : ES_VISIT_PRUNE;
    /* The last work has failed if the check of its status throws. */
    es_spot checked = after_check(c, (es_spot){id, end});
    es_stretch_cover(c->in->analysis->arena, &c->stretch, &c->paths->body->blocks.items[checked.block],
                     checked.block == id ? end : 0, checked.index);
    return follows_call(c, checked) ? ES_VISIT_PRUNE : ES_VISIT_CONTINUE;
}

/* If the call that makes the guard fails, there is no guard, so the stretch begins after the check of its status. */
static es_spot first_of_stretch(const candidate *c)
{
    es_spot at = {c->start.block, c->start.index + 1};

    if (!gives_status(c, es_instruction_at(c->paths->body, c->start)))
        return at;
    at = after_check(c, at);
    const es_exit *exit = &c->paths->body->blocks.items[at.block].exit;
    if (!follows_call(c, at) && exit->kind == ES_EXIT_BRANCH && c->has_work[exit->next] != c->has_work[exit->other])
        return (es_spot){c->has_work[exit->next] ? exit->next : exit->other, 0};
    return at;
}

static bool find_stretch(candidate *c)
{
    const es_function *body = c->paths->body;
    const bool *follows = es_cfg_reach(&c->paths->cfg, c->start.block, c->is_outside);

    c->has_work = ES_NEW_ARRAY(c->paths->cfg.arena, bool, body->blocks.count);
    for (es_block_id id = 0; id < body->blocks.count; id++) {
        uint32_t first = id == c->start.block ? c->start.index + 1 : 0;

        c->has_work[id] = (follows[id] || first) && !c->is_outside[id] && end_of_work(c, id, first) > first;
    }
    es_paths_mark_leading(c->paths, c->has_work, c->is_outside);
    c->stretch = (es_stretch){.body = body, .start = es_instruction_at(body, c->start)->site};
    es_spot first = first_of_stretch(c);
    es_cfg_search(&c->paths->cfg, first.block, first.index, visit_stretch, c);
    return c->stretch.end && c->stretch.inside.count;
}

/* ---- The guard ---- */

static es_writing writing_of_guard(const candidate *c, es_spot at)
{
    es_name name = c->guard->field->name;
    es_member_write write = es_member_written(c->in, c->paths->producers, es_instruction_at(c->paths->body, at), name);

    return write.member && write.member->field->name == name ? write.how : ES_WRITES_NOTHING;
}

static bool says_done(const candidate *c, es_writing how)
{
    if (!c->is_flag)
        return how >= ES_WRITES_RESULT;
    return how == (c->is_due_when_set ? ES_WRITES_ZERO : ES_WRITES_LITERAL);
}

/* Finds the write that says that the work is done. It must be the only one after the test: a member that is written
 * again only marks work in progress. */
static bool find_start(candidate *c, es_block_id due)
{
    const es_function *body = c->paths->body;
    bool *stops = ES_NEW_ARRAY(c->paths->cfg.arena, bool, body->blocks.count);
    uint32_t writes = 0;

    stops[c->test] = true;
    const bool *follows = es_cfg_reach(&c->paths->cfg, due, stops);
    for (es_spot at = {0}; at.block < body->blocks.count; at.block++) {
        if (at.block == c->test || !(follows[at.block] || at.block == due))
            continue;
        for (at.index = 0; at.index < body->blocks.items[at.block].instructions.count; at.index++) {
            if (writing_of_guard(c, at) == ES_WRITES_NOTHING)
                continue;
            writes += !writes || !es_is_same_code(body, es_instruction_at(body, at)->site,
                                                  es_instruction_at(body, c->start)->site);
            c->start = at;
        }
    }
    return writes == 1 && !c->is_outside[c->start.block] && says_done(c, writing_of_guard(c, c->start));
}

/* A flag that other code reads describes a state, such as being open, and giving that up first is a choice. */
static bool only_guards(const candidate *c)
{
    const es_member_uses *uses = es_uses_of(c->uses, c->guard);

    ES_EACH(reader, &uses->readers)
        if (!es_is_among(c->is_due_when_set ? &uses->clearers : &uses->raisers, *reader))
            return false;
    /* One that is set first and that something clears again is a lock. */
    return c->is_due_when_set ? uses->raisers.count > 0 : !uses->clearers.count;
}

static es_guard_member *guard_named(const candidate *c)
{
    es_guard_members *all = &c->in->out->guards;
    es_name name = c->guard->field->name;

    ES_EACH(known, all)
        if (known->field == name)
            return known;
    ES_PUSH(c->in->analysis->arena, all,
            (es_guard_member){.rule = {.name = es_intern_printf("%s is %s only once the work that it guards is done",
                                                                name, c->is_due_when_set ? "cleared" : "set"),
                                       .fields.count = 1},
                              .field = name});
    return &all->items[all->count - 1];
}

static void consider(candidate *c, es_block_id due, es_block_id done)
{
    bool *stops = ES_NEW_ARRAY(c->paths->cfg.arena, bool, c->paths->body->blocks.count);

    if (!c->paths->returns[done] || (c->is_flag && !only_guards(c)))
        return;
    c->helpers = ES_NEW(c->paths->cfg.arena, es_map);
    stops[c->test] = true;
    c->is_outside = es_cfg_reach(&c->paths->cfg, done, stops);
    c->is_outside[done] = c->is_outside[c->test] = true;
    if (!find_start(c, due) || !es_infer_is_open(c->in, c->guard->field->name) || !find_stretch(c))
        return;
    es_guard_member *guard = guard_named(c);
    ES_PUSH(c->in->analysis->arena, &guard->stretches, c->stretch);
}

static void consider_tests(es_inferring *in, const es_use_index *uses, const es_paths *paths)
{
    for (uint32_t rank = 0; rank < paths->cfg.count; rank++) {
        es_block_id id = paths->cfg.order[rank];
        es_zero_test test = es_zero_test_of(paths->producers, &paths->body->blocks.items[id]);
        const es_member *guard = es_member_read(in, paths->producers, test.value);
        const es_type *type = guard ? es_type_of(in->analysis, guard->field->type) : NULL;

        /* The test of a loop searches, and skips nothing. */
        if (!type || paths->cfg.is_header[id] || guard->owner->is_closure || guard->owner->is_union)
            continue;
        candidate c = {
            .in = in, .uses = uses, .paths = paths, .guard = guard, .is_flag = type->kind == ES_TYPE_BOOL, .test = id};
        consider(&c, test.if_zero, test.if_not);
        c.is_due_when_set = true;
        if (c.is_flag)
            consider(&c, test.if_not, test.if_zero);
    }
}

void es_infer_guards(es_inferring *in)
{
    es_use_index uses = es_use_index_of(in);

    ES_EACH(body, &in->bodies) {
        es_arena scratch = {0};

        /* Clean-up gives up its guard first, so that it never runs twice. */
        if ((*body)->kind == ES_FUNCTION_CONSTRUCTOR || es_map_get(&uses.tearing_down, *body))
            continue;
        es_paths paths = es_paths_of(&scratch, *body);
        consider_tests(in, &uses, &paths);
        es_arena_free(&scratch);
    }
}
