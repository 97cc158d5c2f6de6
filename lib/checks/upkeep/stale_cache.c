/* Whoever writes a significant field sees to its cache, or leaves that to callers that do. */
#include "checks/upkeep/upkeep.h"

typedef struct judge {
    es_checking *checking;
    const es_invariant_rule *rule;
    es_arena scratch;
} judge;

static bool is_writer(const judge *j, const es_function *function)
{
    return es_patterns_match(&j->rule->writers, function->name) ||
           es_patterns_match(&j->rule->restored_by, function->name);
}

/* Whether some caller, at any remove, sees to the cache: the function is then one step of a larger change. */
static bool is_completed(judge *j, const es_routine *routine, es_map *seen)
{
    if (es_map_get(seen, routine))
        return false;
    es_map_put(&j->scratch, seen, routine, routine);
    ES_EACH(call, &routine->callers)
        if (!(*call)->is_stale || is_completed(j, (*call)->routine, seen))
            return true;
    return false;
}

/* Whether the function itself must leave the cache right. The declared writers are the way in for all other code. */
static bool is_answerable(judge *j, const es_routine *routine)
{
    if (es_patterns_match(&j->rule->writers, routine->function->name))
        ES_EACH(call, &routine->callers)
            if ((*call)->routine->function->definition && !is_writer(j, (*call)->routine->function))
                return true;
    return !is_completed(j, routine, &(es_map){0});
}

/* Whether a function on the way to the write has the finding. */
static bool is_inherited(judge *j, es_coherence *coherence, const es_alteration *write)
{
    for (const es_trace *step = write->trace->inner; step; step = step->inner) {
        const es_routine *callee = es_routine_of(coherence, step->function);

        if (es_trace_is_delegated(j->checking->analysis, step))
            continue;
        ES_EACH(own, &callee->alterations)
            if (own->is_stale && own->of.significant == write->of.significant &&
                es_has_row(j->checking->analysis, step->function) && is_answerable(j, callee))
                return true;
    }
    return false;
}

static void report(const judge *j, const es_part_of_row *part, const es_alteration *write)
{
    es_arena *arena = j->checking->arena;
    const char *what = es_alteration_text(arena, write);
    es_finding finding = {
        .at = es_trace_site(write->trace)->at,
        .message = es_arena_printf(arena, "%s %s, and can return without updating the cache of \"%s\"",
                                   es_part_text(arena, j->checking->row, part), what, j->rule->name),
        .fix = j->rule->restored_by.count ? "Update the cache, or call a `restored_by` function after the write."
                                          : "Update the cache on every path.",
        .key = es_arena_printf(arena, "%s of %s", write->of.significant, j->rule->name)};

    es_evidence_add(arena, &finding.evidence, ES_ROLE_MUTATION, write->trace, what);
    es_checking_report(j->checking, finding);
}

static void check_part(judge *j, es_coherence *coherence, const es_part_of_row *part)
{
    const es_routine *routine = es_routine_of_part(coherence, part);

    /* A lambda that is seen to be called is judged as part of its caller. */
    if (!routine || (part->kind == ES_PART_LAMBDA && routine->callers.count))
        return;
    ES_EACH(deed, &routine->deeds)
        ES_EACH(write, &(*deed)->writes)
            if ((*deed)->is_stale && write->is_stale && !es_trace_is_delegated(j->checking->analysis, write->trace) &&
                is_answerable(j, routine) && !is_inherited(j, coherence, write))
                report(j, part, write);
}

void es_check_stale_cache(es_checking *checking)
{
    ES_EACH(rule, &checking->analysis->rules->invariants) {
        if (!rule->inferred.count || es_patterns_match(&rule->restored_by, checking->row->definition->name))
            continue;
        judge j = {.checking = checking, .rule = rule};
        es_coherence *coherence = es_coherence_of_invariant(checking, rule);

        ES_EACH(part, &checking->parts)
            check_part(&j, coherence, part);
        es_arena_free(&j.scratch);
    }
}
