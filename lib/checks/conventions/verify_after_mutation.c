/* Finds a verify that can throw after a lasting change. A summary merges all throws, so the check interprets a copy
 * of the body in which only the verifies throw. */
#include "checks/shared/body.h"
#include "rules/conventions.h"

static bool is_verify(const es_body_view *view, const es_exit *exit)
{
    const es_site *site = &view->function->sites.items[exit->site];

    return exit->kind == ES_EXIT_THROW && es_site_is_from(site, &es_inspect_rules(view->analysis)->verifies) &&
           !es_macro_rule_at(view->analysis, site);
}

static bool fires_event(const es_checking *checking, const es_body_view *view, const es_instruction *instruction)
{
    const es_function *callee = es_callee_of(view->analysis, instruction);

    ES_EACH(rule, &es_inspect_rules(view->analysis)->events)
        if (callee && es_checking_matches(checking, &rule->fire, callee->name))
            return true;
    return false;
}

/* Paths are cut where an event fires: a later verify tests what the handlers did, so it cannot be moved earlier. */
static es_probe with_verifies_alone(const es_checking *checking, const es_body_view *view)
{
    es_probe probe = es_probe_of(view->analysis, view->arena, view->function);

    ES_EACH(block, &probe.function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (es_may_unwind(instruction) && !es_first_catch(view->function, instruction->unwind))
                instruction->unwind = probe.dead_end;
            if (fires_event(checking, view, instruction))
                es_probe_cut(block, instruction);
        }
        if (block->exit.kind == ES_EXIT_THROW && !is_verify(view, &block->exit) &&
            !es_first_catch(view->function, block->exit.next))
            block->exit.kind = ES_EXIT_UNREACHABLE;
    }
    return probe;
}

static bool *blocks_after(const es_body_view *view, uint32_t site)
{
    for (es_block_id id = 0; id < view->function->blocks.count; id++)
        ES_EACH(instruction, &view->function->blocks.items[id].instructions)
            if (instruction->site == site)
                return es_cfg_reach(&view->cfg, id, NULL);
    return NULL;
}

/* The verify whose exception leaves `change` behind; NULL when it is some other throw. Where paths were merged, the
 * summary may name a verify that comes before the write, and then the first one after the write is returned. */
static const es_exit *verify_of(const es_body_view *view, const es_lasting_change *change)
{
    const es_function *function = view->function;
    const bool *is_after = blocks_after(view, change->write->site);
    const es_exit *first = NULL;
    bool is_thrown_by_verify = false;

    for (es_block_id id = 0; is_after && id < function->blocks.count; id++) {
        const es_exit *exit = &function->blocks.items[id].exit;

        if (!is_verify(view, exit))
            continue;
        is_thrown_by_verify |= exit->site == change->thrown.trace->site;
        if (is_after[id] && exit->site == change->thrown.trace->site)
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
    es_probe probe = with_verifies_alone(checking, view);
    const es_lasting_change *change = &es_probe_run(view->analysis, view->arena, &probe)->change;
    const es_exit *verify = change->exists && change->is_certain ? verify_of(view, change) : NULL;
    if (!verify)
        return;
    const es_trace *mutation = change->write;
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
    ES_EACH(part, &checking->parts) {
        if (!checking->rules->verifies.count || part->kind != ES_PART_BODY || !part->summary->change.exists ||
            es_view_function(checking->analysis, part->function).is_basic_by_design)
            continue;
        es_body_view view = es_body_view_of(checking, part->function, ES_EDGES_ALL);
        check_body(checking, &view);
    }
}
