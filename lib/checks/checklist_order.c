/* Follows, for one checklist, how many steps can be done at each point of a body and its callees.
 *
 * Conditions are not evaluated. Where paths that differ in their progress have met, the next condition may be what
 * tells them apart, so there the progress becomes unknown. A body is swept a fixed number of times. */
#include "analysis/exec/flow.h"
#include "analysis/query/policy.h"
#include "checks/checking.h"
#include "checks/checklist.h"

enum { MOST_STEPS = 62, SWEEPS = 4 };

/* Bit N: N steps may be done. 0: the point is not reached. */
typedef uint64_t progress;
static const progress unknown = (progress)1 << (MOST_STEPS + 1);

typedef struct misstep {
    const es_trace *trace;
    int step;
    int done;
} misstep;

/* The way through one body from one progress. */
typedef struct passage {
    const es_step_list *list;
    progress entry, exit;
    ES_ARRAY(misstep) missteps;
    const struct passage *next; /* of the same body */
} passage;

typedef struct walker {
    es_analysis *analysis;
    es_checklists *checklists;
    es_arena *scratch;
    const es_function *function;
    passage *passage;
    es_flow flow;
    progress *now, *later; /* by block: on entry in this sweep, and by back edges in the next */
    bool is_last_collection;
} walker;

static const passage *pass_through(es_analysis *analysis, const es_function *function, const es_step_list *list,
                                   progress entry);

static void note(walker *w, uint32_t site, misstep found)
{
    found.trace = es_trace_make(w->analysis, w->function, site, found.trace);
    if (w->is_last_collection)
        ES_PUSH(w->analysis->arena, &w->passage->missteps, found);
}

static progress after_move(walker *w, const es_move *move, uint32_t site, progress before)
{
    if (move->list && move->list != w->passage->list)
        return before;
    if (move->kind == ES_MOVE_RESET)
        return move->list || !move->names_list ? 1 : unknown;
    if (move->kind == ES_MOVE_QUERY || move->step < 0)
        return unknown;
    progress expected = (progress)1 << move->step;
    if (move->kind == ES_MOVE_END)
        return expected << 1;
    if (before & ~(unknown | expected))
        note(w, site, (misstep){.step = move->step, .done = __builtin_ctzll(before & ~expected)});
    return expected;
}

/* What goes wrong in a callee whoever calls it is the callee's finding. */
static progress after_body(walker *w, const es_function *callee, uint32_t site, progress before)
{
    const passage *alone = pass_through(w->analysis, callee, w->passage->list, unknown);
    const passage *here = pass_through(w->analysis, callee, w->passage->list, before);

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
    const es_function *callee = es_program_symbol(w->analysis->program, instruction->call->callee)->declaration;

    if (callee->is_modelled)
        return callee->callbacks.count || strcmp(es_unqualified(callee->name), "operator()") == 0;
    return callee->kind < ES_FUNCTION_CONSTRUCTOR &&
           !es_macro_rule_at(w->analysis, &w->function->sites.items[instruction->site]);
}

static progress after_call(walker *w, const es_instruction *instruction, progress before)
{
    const es_move *move = es_map_get(&w->checklists->moves, instruction->call);
    uint64_t bit = es_checklist_bit(w->analysis, w->passage->list);
    progress after = 0;

    if (move)
        return after_move(w, move, instruction->site, before);
    if (!instruction->call->callee)
        return unknown;
    es_functions bodies = es_bodies_called(w->scratch, w->analysis, instruction->call);
    if (!bodies.count)
        return w->checklists->called_in & bit && may_call_back(w, instruction) ? unknown : before;
    /* Which overrider runs may depend on the progress. */
    ES_EACH(body, &bodies)
        if (es_checklists_touched(w->checklists, *body) & bit)
            after |= bodies.count > 1 ? unknown : after_body(w, *body, instruction->site, before);
    return after ? after : before;
}

static void go_to(walker *w, uint32_t rank, es_block_id block, progress state)
{
    if (block != ES_BLOCK_EXIT)
        (w->flow.rank[block] > rank ? w->now : w->later)[block] |= state;
}

/* Whether a side of a branch is only the failure of an assertion, or a log line, before `rest` goes on. */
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

/* Neither the free order of a call's arguments nor an assertion chooses between paths. */
static bool is_choice(const walker *w, const es_block *block)
{
    ES_EACH(instruction, &block->instructions)
        if (instruction->result == block->exit.value && instruction->op == ES_OP_OPAQUE)
            return false;
    return !is_aside(w, block->exit.next, block->exit.other) && !is_aside(w, block->exit.other, block->exit.next);
}

static void walk_block(walker *w, uint32_t rank)
{
    es_block_id id = w->flow.order[rank];
    const es_block *block = &w->function->blocks.items[id];
    progress state = w->now[id];

    ES_EACH(instruction, &block->instructions) {
        if (!state || instruction->op != ES_OP_CALL)
            continue;
        go_to(w, rank, instruction->unwind, unknown);
        state = after_call(w, instruction, state);
    }
    progress chosen = state & (state - 1) ? unknown : state;
    switch (block->exit.kind) {
    case ES_EXIT_BRANCH:
        /* A loop's own condition lets it take a second turn. */
        go_to(w, rank, block->exit.next, w->flow.is_header[id] || !is_choice(w, block) ? state : chosen);
        go_to(w, rank, block->exit.other, is_choice(w, block) ? chosen : state);
        break;
    case ES_EXIT_CATCH:
        go_to(w, rank, block->exit.other, chosen);
        go_to(w, rank, block->exit.next, chosen);
        break;
    case ES_EXIT_JUMP:
    case ES_EXIT_THROW:
    case ES_EXIT_RETHROW:
        go_to(w, rank, block->exit.next, state);
        break;
    case ES_EXIT_RETURN:
        w->passage->exit |= w->is_last_collection ? state : 0;
        break;
    case ES_EXIT_RESUME:
    case ES_EXIT_UNREACHABLE:
        break;
    }
}

static const passage *pass_through(es_analysis *analysis, const es_function *function, const es_step_list *list,
                                   progress entry)
{
    es_checklists *checklists = es_checklists_of(analysis);
    const passage *others = es_map_get(&checklists->passages, function);
    es_arena scratch = {0};

    for (const passage *known = others; known; known = known->next)
        if (known->list == list && known->entry == entry)
            return known;
    /* A recursive call finds this stand-in. */
    passage *lasting = ES_NEW(analysis->arena, passage);
    *lasting = (passage){.list = list, .entry = entry, .exit = unknown, .next = others};
    es_map_put(analysis->arena, &checklists->passages, function, lasting);

    passage result = {.list = list, .entry = entry, .next = others};
    walker w = {analysis, checklists, &scratch,
                function, &result,    .later = ES_NEW_ARRAY(&scratch, progress, function->blocks.count)};
    es_flow_build(&(es_run){.analysis = analysis, .arena = &scratch, .function = function}, &w.flow);
    for (int sweep = 1; sweep <= SWEEPS; sweep++) {
        w.now = w.later;
        w.later = ES_NEW_ARRAY(&scratch, progress, function->blocks.count);
        w.now[0] |= entry;
        w.is_last_collection = sweep == SWEEPS;
        for (uint32_t rank = 0; rank < w.flow.count; rank++)
            walk_block(&w, rank);
    }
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

    ES_EACH(list, &analysis->rules->step_lists) {
        ES_EACH(part, &checking->parts) {
            if (list->steps.count > MOST_STEPS ||
                !(es_checklists_touched(es_checklists_of(analysis), part->function) & es_checklist_bit(analysis, list)))
                continue;
            const passage *alone = pass_through(analysis, part->function, list, unknown);
            ES_EACH(found, &alone->missteps)
                report(checking, part, list, found);
        }
    }
}
