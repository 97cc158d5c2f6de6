/* A handler in a loop retries when a path leads from it back to the loop's head. That is harmless if the path
 * advances a variable that the loop tests, or passes `assert(now < before)`. */
#include "checks/shared/body.h"

typedef struct loop {
    const es_body_view *view;
    es_block_id head;
    es_block_id handler;
    bool *holds; /* by block: it is in the loop */
} loop;

static const es_block *block_at(const es_body_view *view, es_block_id id)
{
    return &view->function->blocks.items[id];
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
        const es_function_rule *rule = callee ? es_view_function(analysis, callee).throwing : NULL;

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
        return es_local_at(view->producers, instruction->memory.address);
    if (callee && (es_is_named(callee, "operator++") || es_is_named(callee, "operator--")))
        return es_local_at(view->producers, es_derived_from(instruction));
    return ES_NO_LOCAL;
}

/* Whether the loop writes the local, but not between the handler and the end of block `id`. */
static bool is_earlier_measure(const loop *l, uint32_t local, es_block_id id)
{
    uint32_t count = l->view->function->blocks.count;
    bool *stops = ES_NEW_ARRAY(l->view->arena, bool, count);
    bool is_renewed = false;

    for (es_block_id other = 0; other < count; other++)
        stops[other] = other == id || other == l->head || !l->holds[other];
    const bool *is_between = es_cfg_reach(&l->view->cfg, l->handler, stops);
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
    const es_instruction *test = exit->kind == ES_EXIT_BRANCH ? l->view->producers[exit->value] : NULL;

    if (!test || test->op != ES_OP_BINARY)
        return false;
    es_operator op = test->binary.op;
    bool is_strict = op == ES_LESS || op == ES_GREATER;
    if (!is_strict && op != ES_LESS_EQUAL && op != ES_GREATER_EQUAL)
        return false;
    es_register greater = op == ES_LESS || op == ES_GREATER_EQUAL ? test->binary.right : test->binary.left;
    const es_instruction *load = es_produced_by(l->view->producers, greater, ES_OP_LOAD);
    uint32_t local = load ? es_local_at(l->view->producers, load->memory.address) : ES_NO_LOCAL;
    return local != ES_NO_LOCAL && is_fatal(l, is_strict ? exit->other : exit->next) &&
           is_earlier_measure(l, local, id);
}

/* Whether the loop ends there in the ordinary way, and not by a failed verify or assertion. */
static bool is_way_out(const loop *l, es_block_id id)
{
    const es_block *block = block_at(l->view, id);
    const es_site *site = &l->view->function->sites.items[block->exit.site];

    return !l->holds[id] && !is_fatal(l, id) &&
           !(block->exit.kind == ES_EXIT_THROW &&
             es_site_is_from(site, &es_inspect_rules(l->view->analysis)->verifies));
}

/* By local, whether it is declared outside the loop and decides when the loop ends, like a counter or an iterator. */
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

/* Whether a path within the loop leads from the start of block `id` to `goal` without making progress. This cannot
 * use es_cfg_search, because it follows only the unwind edges that come before a block's first progress. */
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

/* Whether a whole iteration, from the handler back to it, can pass without progress. */
static bool can_spin(const loop *l)
{
    uint32_t count = l->view->function->blocks.count;
    const bool *is_tested = tested_locals(l);

    return idles_to(l, is_tested, l->handler, l->head, ES_NEW_ARRAY(l->view->arena, bool, count)) &&
           idles_to(l, is_tested, l->head, l->handler, ES_NEW_ARRAY(l->view->arena, bool, count));
}

static bool retries_blindly(const es_body_view *view, es_block_id handler)
{
    const bool *is_after = es_cfg_reach(&view->cfg, handler, NULL);

    for (es_block_id head = 0; is_after[handler] && head < view->function->blocks.count; head++) {
        if (!is_after[head] || head == handler)
            continue;
        loop l = {view, head, handler, es_cfg_loop(&view->cfg, head)};
        if (l.holds[handler] && can_spin(&l))
            return true;
    }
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
    if (!es_patterns_match(&checking->rules->teardown, checking->row->definition->name))
        return;
    ES_EACH(part, &checking->parts) {
        if (part->kind == ES_PART_CALLEE)
            continue;
        es_body_view view = es_body_view_of(checking, part->function, ES_EDGES_ALL);
        check_body(checking, &view);
    }
}
