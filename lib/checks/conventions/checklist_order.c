/* A forward dataflow analysis of how many steps of one checklist may be done at each point of a body and its callees.
 *
 * Conditions are not evaluated. When paths with different progress have merged, the next branch may be the one that
 * separates them again, so the progress becomes unknown there. */
#include "base/limits.h"
#include "checks/conventions/checklist.h"
#include "ir/dataflow.h"

/* Bit N: N steps may be done. 0: the point is not reached. */
typedef uint64_t progress;
static const progress unknown = (progress)1 << (ES_MOST_ORDERED_STEPS + 1);

typedef struct misstep {
    const es_trace *trace;
    int step;
    int done;
} misstep;

/* What one body does to one checklist, given the progress on entry. */
typedef struct passage {
    const es_step_list *list;
    progress entry, exit;
    ES_ARRAY(misstep) missteps;
    const struct passage *next; /* of the same body */
} passage;

typedef struct walker {
    es_checking *checking;
    es_analysis *analysis;
    es_checklists *checklists;
    es_arena *scratch;
    const es_function *function;
    passage *passage;
    es_cfg cfg;
} walker;

static const passage *pass_through(es_checking *checking, const es_function *function, const es_step_list *list,
                                   progress entry);

static void note(walker *w, uint32_t site, misstep found)
{
    found.trace = es_trace_make(w->analysis, w->function, site, found.trace);
    ES_PUSH(es_inspect_arena(w->analysis), &w->passage->missteps, found);
}

static progress after_op(walker *w, const es_checklist_op *op, uint32_t site, progress before)
{
    if (op->list && op->list != w->passage->list)
        return before;
    if (op->kind == ES_CHECKLIST_RESET)
        return op->list || !op->names_list ? 1 : unknown;
    if (op->kind == ES_CHECKLIST_QUERY || op->step < 0)
        return unknown;
    progress expected = (progress)1 << op->step;
    if (op->kind == ES_CHECKLIST_END)
        return expected << 1;
    if (before & ~(unknown | expected))
        note(w, site, (misstep){.step = op->step, .done = __builtin_ctzll(before & ~expected)});
    return expected;
}

/* A misstep that the callee makes whatever the progress on entry is reported in the callee, not here. */
static progress after_body(walker *w, const es_function *callee, uint32_t site, progress before)
{
    const passage *alone = pass_through(w->checking, callee, w->passage->list, unknown);
    const passage *here = pass_through(w->checking, callee, w->passage->list, before);

    ES_EACH(found, &here->missteps) {
        bool is_callees = false;

        ES_EACH(own, &alone->missteps)
            is_callees |= own->trace == found->trace;
        if (!is_callees)
            note(w, site, *found);
    }
    return here->exit;
}

/* Whether code that is not in sight may call back into the program. */
static bool may_call_back(const walker *w, const es_instruction *instruction)
{
    const es_function *callee = es_inspect_function(w->analysis, instruction->call->callee);

    if (callee->is_modelled)
        return callee->callbacks.count || es_is_named(callee, "operator()");
    return callee->kind != ES_FUNCTION_CONSTRUCTOR && callee->kind != ES_FUNCTION_DESTRUCTOR &&
           !es_macro_rule_at(w->analysis, &w->function->sites.items[instruction->site]);
}

static progress after_call(walker *w, const es_instruction *instruction, progress before)
{
    const es_checklist_op *op = es_map_get(&w->checklists->ops, instruction->call);
    uint64_t bit = es_checklist_bit(w->analysis, w->passage->list);
    progress after = 0;

    if (op)
        return after_op(w, op, instruction->site, before);
    if (!instruction->call->callee)
        return unknown;
    es_function_list bodies = es_bodies_called(w->scratch, w->analysis, instruction->call);
    if (!bodies.count)
        return w->checklists->called_in & bit && may_call_back(w, instruction) ? unknown : before;
    /* Which overrider runs may depend on the progress. */
    ES_EACH(body, &bodies)
        if (es_checklists_touched(w->checklists, *body) & bit)
            after |= bodies.count > 1 ? unknown : after_body(w, *body, instruction->site, before);
    return after ? after : before;
}

static void join(void *into, const void *from)
{
    *(progress *)into |= *(const progress *)from;
}

/* Whether one side of a branch only fails an assertion, or only logs and then goes on at `rest`. */
static bool is_aside(const walker *w, es_block_id side, es_block_id rest)
{
    const es_block *block = &w->function->blocks.items[side];
    bool has_call = false;

    ES_EACH(instruction, &block->instructions) {
        if (instruction->op != ES_OP_CALL)
            continue;
        const es_macro_rule *rule = es_macro_rule_at(w->analysis, &w->function->sites.items[instruction->site]);
        if (!rule || rule->effect == ES_EFFECT_NOTHROW)
            return false;
        has_call = true;
    }
    return has_call &&
           (block->exit.kind == ES_EXIT_UNREACHABLE || (block->exit.kind == ES_EXIT_JUMP && block->exit.next == rest));
}

/* Whether the branch is a real decision, and not an assertion or the unspecified order of arguments. */
static bool is_choice(const walker *w, const es_block *block)
{
    ES_EACH(instruction, &block->instructions)
        if (instruction->result == block->exit.value && instruction->op == ES_OP_OPAQUE)
            return false;
    return !is_aside(w, block->exit.next, block->exit.other) && !is_aside(w, block->exit.other, block->exit.next);
}

static void transfer(void *context, es_dataflow *flow, es_block_id id, const void *on_entry)
{
    walker *w = context;
    const es_block *block = &w->function->blocks.items[id];
    progress state = *(const progress *)on_entry;

    /* Only the last sweep counts. */
    if (id == 0) {
        w->passage->missteps.count = 0;
        w->passage->exit = 0;
    }
    ES_EACH(instruction, &block->instructions) {
        if (!state || instruction->op != ES_OP_CALL)
            continue;
        es_dataflow_send(flow, instruction->unwind, &unknown);
        state = after_call(w, instruction, state);
    }
    progress chosen = state & (state - 1) ? unknown : state;
    switch (block->exit.kind) {
    case ES_EXIT_BRANCH:
        /* The condition of a loop keeps the progress, so that a second iteration is checked. */
        es_dataflow_send(flow, block->exit.next, w->cfg.is_header[id] || !is_choice(w, block) ? &state : &chosen);
        es_dataflow_send(flow, block->exit.other, is_choice(w, block) ? &chosen : &state);
        break;
    case ES_EXIT_CATCH:
        es_dataflow_send(flow, block->exit.other, &chosen);
        es_dataflow_send(flow, block->exit.next, &chosen);
        break;
    case ES_EXIT_JUMP:
    case ES_EXIT_THROW:
    case ES_EXIT_RETHROW:
        es_dataflow_send(flow, block->exit.next, &state);
        break;
    case ES_EXIT_RETURN:
        w->passage->exit |= state;
        break;
    case ES_EXIT_RESUME:
    case ES_EXIT_UNREACHABLE:
        break;
    }
}

static const passage *pass_through(es_checking *checking, const es_function *function, const es_step_list *list,
                                   progress entry)
{
    es_checklists *checklists = es_checklists_of(checking);
    const passage *others = es_map_get(&checklists->passages, function);
    es_arena scratch = {0};

    for (const passage *known = others; known; known = known->next)
        if (known->list == list && known->entry == entry)
            return known;
    /* Until the result is ready, a recursive call finds this entry, which leaves the progress unknown. */
    passage *lasting = ES_NEW(checking->arena, passage);
    *lasting = (passage){.list = list, .entry = entry, .exit = unknown, .next = others};
    es_map_put(checking->arena, &checklists->passages, function, lasting);

    passage result = {.list = list, .entry = entry, .next = others};
    walker w = {checking,
                checking->analysis,
                checklists,
                &scratch,
                function,
                &result,
                es_cfg_of(&scratch, function, ES_EDGES_ALL)};
    es_cfg_order_by_loops(&w.cfg);
    es_dataflow_solve(&w.cfg, &(es_dataflow_problem){sizeof(progress), join, transfer, ES_MOST_ORDER_SWEEPS}, &w,
                      &entry);
    es_arena_free(&scratch);
    *lasting = result;
    return lasting;
}

static void report(es_checking *checking, const es_part_of_row *part, const es_step_list *list, const misstep *found)
{
    es_arena *arena = checking->arena;
    es_name step = list->steps.items[found->step];
    const char *fault = found->done > found->step
                            ? "is done already, and the checklist has not been reset"
                            : es_arena_printf(arena, "begins before %s is done", list->steps.items[found->step - 1]);
    es_finding finding = {
        .at = es_trace_site(found->trace)->at,
        .message = es_arena_printf(arena, "in %s, the step %s of %s %s", es_part_text(arena, checking->row, part), step,
                                   list->owner, fault),
        .fix = "Run the steps in the order of their list, each after the scope of the one before "
               "has ended, and reset the checklist before it runs again.",
        .key =
            es_arena_printf(arena, "%s::%s %s", list->owner, step, found->done > found->step ? "repeated" : "early")};

    es_evidence_add(arena, &finding.evidence, ES_ROLE_MUTATION, found->trace,
                    es_arena_printf(arena, "begins step %d with %d done", found->step + 1, found->done));
    es_checking_report(checking, finding);
}

void es_check_checklist_order(es_checking *checking)
{
    es_analysis *analysis = checking->analysis;

    ES_EACH(list, &es_inspect_rules(analysis)->step_lists) {
        ES_EACH(part, &checking->parts) {
            if (list->steps.count > ES_MOST_ORDERED_STEPS ||
                !(es_checklists_touched(es_checklists_of(checking), part->function) & es_checklist_bit(analysis, list)))
                continue;
            const passage *alone = pass_through(checking, part->function, list, unknown);
            ES_EACH(found, &alone->missteps)
                report(checking, part, list, found);
        }
    }
}
