/* A handler retries when a path leads from it to the head of a loop around it. The path is harmless if it steps what
 * the loop tests, or passes `assert(now < before)`. */
#include "analysis/query/policy.h"
#include "checks/body.h"
#include "checks/checking.h"

typedef struct loop {
    const es_body_view *view;
    es_block_id head;
    es_block_id handler;
    bool *holds; /* by block */
    bool *stops; /* by block: the head, and all that is outside */
} loop;

static const es_block *block_at(const es_body_view *view, es_block_id id)
{
    return &view->function->blocks.items[id];
}

/* The natural loop: the blocks that only `head` leads to, and that lead back to it. False if it lacks the handler. */
static bool find_loop(const es_body_view *view, es_block_id head, es_block_id handler, loop *out)
{
    uint32_t count = view->function->blocks.count;
    bool *is_head = ES_NEW_ARRAY(view->arena, bool, count);

    is_head[head] = true;
    const bool *is_bypassed = head ? es_body_reach(view, 0, is_head) : is_head;
    *out = (loop){view, head, handler, ES_NEW_ARRAY(view->arena, bool, count), ES_NEW_ARRAY(view->arena, bool, count)};
    out->holds[head] = true;
    for (bool has_grown = !is_bypassed[handler]; has_grown;) {
        has_grown = false;
        for (es_block_id id = count; id-- > 1;)
            ES_EACH(next, &view->successors[id])
                if (out->holds[*next] && !out->holds[id] && !is_bypassed[id])
                    out->holds[id] = has_grown = true;
    }
    for (es_block_id id = 0; id < count; id++)
        out->stops[id] = id == head || !out->holds[id];
    return out->holds[handler];
}

/* Whether the process ends from here on, whichever way the branches go. */
static bool terminates(const loop *l, es_block_id id, bool *seen)
{
    es_analysis *analysis = l->view->analysis;
    const es_block *block = block_at(l->view, id);

    if (l->holds[id] || seen[id])
        return !l->holds[id];
    seen[id] = true;
    ES_EACH(instruction, &block->instructions) {
        const es_function *callee = es_callee_of(analysis, instruction);
        const es_function_rule *rule = callee ? es_rules_matching(analysis, callee)->throwing : NULL;

        if (rule && rule->effect == ES_EFFECT_TERMINATES)
            return true;
        if (callee && callee->is_noreturn)
            return callee->is_noexcept || callee->is_extern_c;
    }
    const es_macro_rule *macro = es_macro_rule_at(analysis, &l->view->function->sites.items[block->exit.site]);
    if (block->exit.kind == ES_EXIT_THROW || block->exit.kind == ES_EXIT_UNREACHABLE)
        return macro && macro->effect == ES_EFFECT_TERMINATES;
    if (block->exit.kind == ES_EXIT_BRANCH && !terminates(l, block->exit.other, seen))
        return false;
    return (block->exit.kind == ES_EXIT_BRANCH || block->exit.kind == ES_EXIT_JUMP) &&
           terminates(l, block->exit.next, seen);
}

static bool is_fatal(const loop *l, es_block_id id)
{
    return terminates(l, id, ES_NEW_ARRAY(l->view->arena, bool, l->view->function->blocks.count));
}

static uint32_t local_written(const es_body_view *view, const es_instruction *instruction)
{
    const es_function *callee = es_callee_of(view->analysis, instruction);

    if (instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY)
        return es_body_local_at(view, instruction->memory.address);
    if (callee &&
        (strcmp(es_unqualified(callee->name), "operator++") == 0 ||
         strcmp(es_unqualified(callee->name), "operator--") == 0) &&
        instruction->call->arguments.count)
        return es_body_local_at(view, instruction->call->arguments.items[0]);
    return ES_NO_LOCAL;
}

/* Whether the loop writes the local, but not between the handler and the end of block `id`. */
static bool is_earlier_measure(const loop *l, uint32_t local, es_block_id id)
{
    uint32_t count = l->view->function->blocks.count;
    bool *stops = es_arena_copy(l->view->arena, l->stops, count * sizeof(bool));
    bool is_renewed = false;

    stops[id] = true;
    const bool *is_between = es_body_reach(l->view, l->handler, stops);
    for (es_block_id other = 0; other < count; other++) {
        ES_EACH(instruction, &block_at(l->view, other)->instructions) {
            if (!l->holds[other] || local_written(l->view, instruction) != local)
                continue;
            if (other == id || (is_between[other] && other != l->head))
                return false;
            is_renewed = true;
        }
    }
    return is_renewed;
}

static bool asserts_progress(const loop *l, es_block_id id)
{
    const es_exit *exit = &block_at(l->view, id)->exit;
    const es_instruction *test = exit->kind == ES_EXIT_BRANCH ? l->view->setters[exit->value] : NULL;

    if (!test || test->op != ES_OP_BINARY || test->binary.op < ES_LESS)
        return false;
    es_operator op = test->binary.op;
    bool is_strict = op == ES_LESS || op == ES_GREATER;
    const es_instruction *greater =
        l->view->setters[op == ES_LESS || op == ES_GREATER_EQUAL ? test->binary.right : test->binary.left];

    while (greater->op == ES_OP_CONVERT)
        greater = l->view->setters[greater->convert.operand];
    uint32_t local = greater->op == ES_OP_LOAD ? es_body_local_at(l->view, greater->memory.address) : ES_NO_LOCAL;
    return local != ES_NO_LOCAL && is_fatal(l, is_strict ? exit->other : exit->next) &&
           is_earlier_measure(l, local, id);
}

/* Whether the loop ends there in the ordinary way, and not by a failed verify or assertion. */
static bool is_way_out(const loop *l, es_block_id id)
{
    const es_block *block = block_at(l->view, id);
    const es_site *site = &l->view->function->sites.items[block->exit.site];

    return !l->holds[id] && !is_fatal(l, id) &&
           !(block->exit.kind == ES_EXIT_THROW && es_site_is_from(site, &l->view->analysis->rules->verifies));
}

/* By local: those from outside the loop that decide whether it goes on, as counters and iterators do. */
static bool *tested_locals(const loop *l)
{
    const es_function *function = l->view->function;
    bool *is_tested = ES_NEW_ARRAY(l->view->arena, bool, function->locals.count + 1);

    for (es_block_id id = 0; id < function->blocks.count; id++) {
        const es_exit *exit = &block_at(l->view, id)->exit;

        if (!l->holds[id] || exit->kind != ES_EXIT_BRANCH || !(is_way_out(l, exit->next) || is_way_out(l, exit->other)))
            continue;
        ES_EACH(instruction, &block_at(l->view, id)->instructions)
            if (instruction->op == ES_OP_LOCAL)
                is_tested[instruction->index] = true;
    }
    for (es_block_id id = 0; id < function->blocks.count; id++)
        ES_EACH(instruction, &block_at(l->view, id)->instructions)
            if (l->holds[id] && instruction->op == ES_OP_DECLARE)
                is_tested[instruction->index] = false;
    return is_tested;
}

/* Whether a path within the loop leads from the start of block `id` to `goal` without getting any further. */
static bool idles_to(const loop *l, const bool *is_tested, es_block_id id, es_block_id goal, bool *seen)
{
    if (id == goal)
        return true;
    if (id == ES_BLOCK_EXIT || !l->holds[id] || seen[id])
        return false;
    seen[id] = true;
    const es_block *block = block_at(l->view, id);
    ES_EACH(instruction, &block->instructions) {
        uint32_t local = local_written(l->view, instruction);

        if (local != ES_NO_LOCAL && is_tested[local])
            return false;
        if (es_may_unwind(instruction) && idles_to(l, is_tested, instruction->unwind, goal, seen))
            return true;
    }
    if (asserts_progress(l, id))
        return false;
    if ((block->exit.kind == ES_EXIT_BRANCH || block->exit.kind == ES_EXIT_CATCH) &&
        idles_to(l, is_tested, block->exit.other, goal, seen))
        return true;
    return block->exit.kind != ES_EXIT_RETURN && block->exit.kind != ES_EXIT_RESUME &&
           block->exit.kind != ES_EXIT_UNREACHABLE && idles_to(l, is_tested, block->exit.next, goal, seen);
}

/* A whole turn, from the handler back to it. */
static bool can_spin(const loop *l)
{
    uint32_t count = l->view->function->blocks.count;
    const bool *is_tested = tested_locals(l);

    return idles_to(l, is_tested, l->handler, l->head, ES_NEW_ARRAY(l->view->arena, bool, count)) &&
           idles_to(l, is_tested, l->head, l->handler, ES_NEW_ARRAY(l->view->arena, bool, count));
}

static bool retries_blindly(const es_body_view *view, es_block_id handler)
{
    const bool *is_after = es_body_reach(view, handler, NULL);
    loop l;

    for (es_block_id head = 0; is_after[handler] && head < view->function->blocks.count; head++)
        if (is_after[head] && head != handler && find_loop(view, head, handler, &l) && can_spin(&l))
            return true;
    return false;
}

static void check_body(es_checking *checking, const es_body_view *view)
{
    ES_EACH(block, &view->function->blocks) {
        const es_site *site = &view->function->sites.items[block->exit.site];

        /* A macro that throws and catches, in order to report, retries nothing. */
        if (block->exit.kind != ES_EXIT_CATCH || (site->macros.count && !site->macros.items[0].in_argument) ||
            !retries_blindly(view, block->exit.next))
            continue;
        es_finding finding = {
            .at = site->at,
            .message =
                es_arena_printf(checking->arena, "%s catches and tries again, with no proof that its work shrinks",
                                checking->row->definition->id),
            .fix = "Count what is left after each pass, and assert, with an assertion that terminates, that it is less "
                   "than before.",
            .key = "retry"};

        es_body_cite(view, &finding.evidence, ES_ROLE_THROW, block->exit.site, "goes round the loop again");
        es_checking_report(checking, finding);
    }
}

void es_check_teardown_progress(es_checking *checking)
{
    es_arena scratch = {0};

    if (!es_patterns_match(&checking->analysis->rules->teardown, checking->row->definition->name))
        return;
    ES_EACH(part, &checking->parts) {
        if (part->kind == ES_PART_CALLEE)
            continue;
        es_body_view view = es_body_view_of(&scratch, checking->analysis, part->function);
        check_body(checking, &view);
    }
    es_arena_free(&scratch);
}
