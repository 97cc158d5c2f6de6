/* A summary merges a function's throws, so the body is interpreted again with its verifies as the only way to throw. */
#include "analysis/query/policy.h"
#include "checks/body.h"
#include "checks/checking.h"
#include "rules/conventions.h"

static bool is_verify(const es_body_view *view, const es_exit *exit)
{
    const es_site *site = &view->function->sites.items[exit->site];

    return exit->kind == ES_EXIT_THROW && es_site_is_from(site, &view->analysis->rules->verifies) &&
           !es_macro_rule_at(view->analysis, site);
}

static bool fires_event(const es_body_view *view, const es_instruction *instruction)
{
    const es_function *callee = es_callee_of(view->analysis, instruction);

    ES_EACH(rule, &view->analysis->rules->events)
        if (callee && es_patterns_match(&rule->fire, callee->name))
            return true;
    return false;
}

static bool is_handled(const es_function *function, es_block_id target)
{
    for (uint32_t steps = 0; target != ES_BLOCK_EXIT && steps < function->blocks.count; steps++) {
        const es_exit *exit = &function->blocks.items[target].exit;

        if (exit->kind != ES_EXIT_JUMP && exit->kind != ES_EXIT_BRANCH)
            return exit->kind == ES_EXIT_CATCH;
        target = exit->next;
    }
    return false;
}

/* Paths end where an event fires: what is verified after that is its handlers' work, and cannot be known earlier. */
static es_probe with_verifies_alone(const es_body_view *view)
{
    es_probe probe = es_probe_of(view);

    ES_EACH(block, &probe.function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (es_may_unwind(instruction) && !is_handled(view->function, instruction->unwind))
                instruction->unwind = probe.dead_end;
            if (fires_event(view, instruction)) {
                block->instructions.count = (uint32_t)(instruction - block->instructions.items);
                block->exit.kind = ES_EXIT_UNREACHABLE;
            }
        }
        if (block->exit.kind == ES_EXIT_THROW && !is_verify(view, &block->exit) &&
            !is_handled(view->function, block->exit.next))
            block->exit.kind = ES_EXIT_UNREACHABLE;
    }
    return probe;
}

static bool *blocks_after(const es_body_view *view, uint32_t site)
{
    for (es_block_id id = 0; id < view->function->blocks.count; id++)
        ES_EACH(instruction, &view->function->blocks.items[id].instructions)
            if (instruction->site == site)
                return es_body_reach(view, id, NULL);
    return NULL;
}

/* The verify that throws in `exposed`. Of merged paths it may name one that precedes the mutation: then the first that
 * follows. NULL when the exception is no verify's. */
static const es_exit *verify_of(const es_body_view *view, const es_exposure *exposed)
{
    const es_function *function = view->function;
    const bool *is_after = blocks_after(view, exposed->history.trace->site);
    const es_exit *first = NULL;
    bool is_thrown_by_verify = false;

    for (es_block_id id = 0; is_after && id < function->blocks.count; id++) {
        const es_exit *exit = &function->blocks.items[id].exit;

        if (!is_verify(view, exit))
            continue;
        is_thrown_by_verify |= exit->site == exposed->thrown.trace->site;
        if (is_after[id] && exit->site == exposed->thrown.trace->site)
            return exit;
        if (is_after[id] &&
            (!first || function->sites.items[exit->site].at.line < function->sites.items[first->site].at.line))
            first = exit;
    }
    return is_thrown_by_verify ? first : NULL;
}

static void check_body(es_checking *checking, const es_body_view *view)
{
    bool has_verify = false;

    ES_EACH(block, &view->function->blocks)
        has_verify |= is_verify(view, &block->exit);
    if (!has_verify)
        return;
    const es_verdict *verdict = &es_probe_run(view, with_verifies_alone(view))->verdict;
    const es_exit *verify = verdict->exposed.place && verdict->is_certain ? verify_of(view, &verdict->exposed) : NULL;
    if (!verify)
        return;
    const es_trace *mutation = verdict->exposed.history.trace;
    const es_site *site = &view->function->sites.items[verify->site];
    es_finding finding = {
        .at = site->at,
        .message = es_arena_printf(checking->arena, "%s can throw here, after `%s` has made a change that stays",
                                   checking->row->definition->id, es_trace_site(mutation)->text),
        .fix = "Verify before the first change or, if only a bug can make it fail, use an assertion that terminates.",
        .key = site->text ? site->text : "verify"};

    es_evidence_add(checking->arena, &finding.evidence, ES_ROLE_MUTATION, mutation, "is not undone");
    es_body_cite(view, &finding.evidence, ES_ROLE_THROW, verify->site, "throws when its condition fails");
    es_checking_report(checking, finding);
}

void es_check_verify_after_mutation(es_checking *checking)
{
    es_arena scratch = {0};

    ES_EACH(part, &checking->parts) {
        if (!checking->analysis->rules->verifies.count || part->kind != ES_PART_BODY ||
            !part->summary->verdict.exposed.place || es_rules_matching(checking->analysis, part->function)->by_design)
            continue;
        es_body_view view = es_body_view_of(&scratch, checking->analysis, part->function);
        check_body(checking, &view);
    }
    es_arena_free(&scratch);
}
