/* Undo code is a guard that runs on a throw, or a handler that does something and rethrows. To learn whether an
 * exception can reach it, the check interprets a copy of the body that returns only from there. */
#include "checks/shared/body.h"

#include "base/limits.h"

typedef struct undo {
    uint32_t site;
    uint32_t guard;   /* a local; ES_NO_LOCAL for a handler */
    bool *is_entered; /* by block: unwinding begins the undo there */
} undo;

static bool has_fatal_allocator(es_analysis *analysis, const es_type *type)
{
    const es_allocator_rule *rule = es_view_type(analysis, type).allocator;

    for (uint32_t i = 0; type && !rule && i < type->arguments.count; i++)
        rule = es_view_type(analysis, es_inspect_type(analysis, type->arguments.items[i])).allocator;
    return rule ? rule->terminates : es_inspect_rules(analysis)->allocation_terminates;
}

static bool allocates(const es_body_view *view, const es_instruction *instruction, es_map *seen, uint32_t depth)
{
    es_analysis *analysis = view->analysis;
    const es_function *callee = es_callee_of(analysis, instruction);

    if (!callee || !es_map_add(view->arena, seen, callee))
        return instruction->op == ES_OP_ALLOCATE && es_inspect_rules(analysis)->allocation_terminates;
    const es_type *owner = es_inspect_type(analysis, callee->owner);
    es_type_view traits = es_view_type(analysis, owner);
    if (callee->is_modelled || traits.has_types_rule || traits.allocator)
        return (traits.allocator || !callee->is_noexcept) && has_fatal_allocator(analysis, owner);
    for (uint32_t i = 0; depth < ES_DEEPEST_ALLOCATION && i < callee->blocks.count; i++)
        ES_EACH(inner, &callee->blocks.items[i].instructions)
            if (allocates(view, inner, seen, depth + 1))
                return true;
    return false;
}

static bool unwinds_into(const es_function *function, es_block_id target, const undo *u)
{
    es_block_id end = es_cleanup_end(function, target, u->is_entered);

    return end != ES_BLOCK_EXIT && u->is_entered[end];
}

static const es_instruction *guarded_allocation(const es_body_view *view, const undo *u)
{
    es_map seen = {0};

    ES_EACH(block, &view->function->blocks)
        ES_EACH(instruction, &block->instructions)
            if (es_may_unwind(instruction) && unwinds_into(view->function, instruction->unwind, u) &&
                allocates(view, instruction, &seen, 0))
                return instruction;
    return NULL;
}

/* The method of the local that the instruction calls; else NULL. */
static const es_function *method_called(const es_body_view *view, const es_instruction *instruction, uint32_t local)
{
    const es_function *callee = es_callee_of(view->analysis, instruction);

    if (!callee || callee->kind == ES_FUNCTION_FREE || local == ES_NO_LOCAL)
        return NULL;
    return es_local_at(view->producers, instruction->call->arguments.items[0]) == local ? callee : NULL;
}

static const es_guard_rule *guard_rule(const es_body_view *view, uint32_t local)
{
    return es_view_type(view->analysis, es_inspect_type(view->analysis, view->function->locals.items[local].type))
        .guard;
}

static bool dismisses(const es_body_view *view, es_block_id id, const es_instruction *instruction, const undo *u)
{
    const es_function *method = method_called(view, instruction, u->guard);
    const es_pattern *dismiss = method ? guard_rule(view, u->guard)->dismiss : NULL;

    return dismiss && es_pattern_matches(dismiss, es_unqualified(method->name)) &&
           !es_cfg_reach(&view->cfg, id, NULL)[id];
}

static bool can_run(const es_body_view *view, const undo *u)
{
    es_probe probe = es_probe_of(view->analysis, view->arena, view->function);

    for (es_block_id id = 0; id < view->function->blocks.count; id++) {
        es_block *block = &probe.function->blocks.items[id];

        if (block->exit.kind == ES_EXIT_RETURN)
            block->exit.kind = ES_EXIT_UNREACHABLE;
        ES_EACH(instruction, &block->instructions)
            if (dismisses(view, id, instruction, u))
                es_probe_cut(block, instruction);
        if (u->is_entered[id])
            *block = (es_block){
                .exit = {.kind = ES_EXIT_CATCH, .site = u->site, .next = probe.way_out, .other = probe.dead_end}};
    }
    const es_summary_view *summary = es_probe_run(view->analysis, view->arena, &probe);
    ES_EACH(assumption, &summary->assumptions)
        if (assumption->kind == ES_ASSUMPTION_OPEN_WORLD || assumption->kind == ES_ASSUMPTION_ERRORS ||
            assumption->kind == ES_ASSUMPTION_LIMIT)
            return true;
    return probe.can_return;
}

static void judge(es_checking *checking, const es_body_view *view, const undo *u)
{
    const es_instruction *allocation = guarded_allocation(view, u);

    if (!allocation || can_run(view, u))
        return;
    const es_site *sites = view->function->sites.items;
    es_finding finding = {.at = sites[u->site].at,
                          .message = es_arena_printf(
                              checking->arena, "%s has undo code that never runs: `%s` ends the process if it fails",
                              checking->row->definition->id, sites[allocation->site].text),
                          .fix = "Remove the undo code: nothing that it covers can throw.",
                          .key = sites[allocation->site].text ? sites[allocation->site].text : "undo"};

    es_body_cite(view, &finding.evidence, ES_ROLE_ROLLBACK, u->site, "runs only on an exception");
    es_body_cite(view, &finding.evidence, ES_ROLE_PROOF, allocation->site, "terminates when memory runs out");
    es_checking_report(checking, finding);
}

/* Whether the block runs during unwinding. */
static bool is_cleanup(const es_function *function, es_block_id id)
{
    es_block_id end = es_cleanup_end(function, id, NULL);

    return end != ES_BLOCK_EXIT && (function->blocks.items[end].exit.kind == ES_EXIT_RESUME ||
                                    function->blocks.items[end].exit.kind == ES_EXIT_CATCH);
}

static void check_guard(es_checking *checking, const es_body_view *view, uint32_t local)
{
    const es_function *function = view->function;
    undo u = {.guard = local, .is_entered = ES_NEW_ARRAY(view->arena, bool, function->blocks.count)};
    bool is_built = false;

    for (es_block_id id = 0; id < function->blocks.count; id++) {
        ES_EACH(instruction, &function->blocks.items[id].instructions) {
            const es_function *method = method_called(view, instruction, local);

            if ((method && method->kind == ES_FUNCTION_CONSTRUCTOR) ||
                (instruction->op == ES_OP_CALL && es_local_at(view->producers, instruction->call->into) == local)) {
                u.site = instruction->site;
                is_built = true;
            }
            u.is_entered[id] |= method && method->kind == ES_FUNCTION_DESTRUCTOR && is_cleanup(function, id);
        }
    }
    if (is_built)
        judge(checking, view, &u);
}

static bool acts_and_rethrows(const es_body_view *view, es_block_id handler)
{
    const es_function *function = view->function;
    bool *ends = ES_NEW_ARRAY(view->arena, bool, function->blocks.count);
    bool acts = false;
    bool rethrows = false;

    for (es_block_id id = 0; id < function->blocks.count; id++)
        ES_EACH(instruction, &function->blocks.items[id].instructions)
            ends[id] |= instruction->op == ES_OP_END_CATCH;
    if (ends[handler])
        return false;
    const bool *is_inside = es_cfg_reach(&view->cfg, handler, ends);
    for (es_block_id id = 0; id < function->blocks.count; id++) {
        if (id != handler && (!is_inside[id] || ends[id]))
            continue;
        rethrows |= function->blocks.items[id].exit.kind == ES_EXIT_RETHROW;
        ES_EACH(instruction, &function->blocks.items[id].instructions)
            acts |= instruction->op == ES_OP_CALL || instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY;
    }
    return acts && rethrows;
}

void es_check_needless_rollback(es_checking *checking)
{
    const es_function *function = checking->row->bodies.items[0];

    /* With other template arguments, or in another build, the undo may be needed. */
    if (checking->row->bodies.count > 1 || function->is_instantiation || function->is_pattern)
        return;
    es_body_view view = es_body_view_of(checking, function, ES_EDGES_ALL);
    for (uint32_t local = 0; local < function->locals.count; local++) {
        const es_guard_rule *rule = guard_rule(&view, local);

        if (rule && rule->runs == ES_RUNS_ON_THROW)
            check_guard(checking, &view, local);
    }
    for (es_block_id id = 0; id < function->blocks.count; id++) {
        const es_exit *exit = &function->blocks.items[id].exit;

        if (exit->kind != ES_EXIT_CATCH || !acts_and_rethrows(&view, exit->next))
            continue;
        undo u = {exit->site, ES_NO_LOCAL, ES_NEW_ARRAY(view.arena, bool, function->blocks.count)};
        u.is_entered[id] = true;
        judge(checking, &view, &u);
    }
}
