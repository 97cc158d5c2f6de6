/* A function that writes a significant field must refresh its cache, unless a caller does so. */
#include "checks/conventions/coherence/coherence.h"

typedef struct judge {
    es_checking *checking;
    const es_invariant_rule *rule;
} judge;

static bool is_writer(const judge *j, const es_function *function)
{
    return es_patterns_match(&j->rule->writers, function->name) ||
           es_patterns_match(&j->rule->restored_by, function->name);
}

/* Whether a direct or indirect caller refreshes the cache, so that the function is one step of a larger change. */
static bool is_completed(judge *j, const es_routine *routine, es_map *seen)
{
    if (!es_map_add(j->checking->scratch, seen, routine))
        return false;
    ES_EACH(call, &routine->callers)
        if (!(*call)->is_stale || is_completed(j, (*call)->routine, seen))
            return true;
    return false;
}

/* Whether the function itself must refresh the cache. A declared writer must, if code other than writers calls it. */
static bool is_answerable(judge *j, const es_routine *routine)
{
    if (es_patterns_match(&j->rule->writers, routine->function->name))
        ES_EACH(call, &routine->callers)
            if ((*call)->routine->function->definition && !is_writer(j, (*call)->routine->function))
                return true;
    return !is_completed(j, routine, &(es_map){0});
}

/* Whether the write is already reported in a callee. */
static bool is_inherited(judge *j, es_coherence *coherence, const es_watched_write *write)
{
    for (const es_trace *step = write->trace->inner; step; step = step->inner) {
        const es_routine *callee = es_routine_of(coherence, step->function);

        if (es_trace_is_delegated(j->checking->analysis, step))
            continue;
        ES_EACH(own, &callee->writes)
            if (own->is_stale && own->of.significant == write->of.significant &&
                es_has_row(j->checking->analysis, step->function) && is_answerable(j, callee))
                return true;
    }
    return false;
}

static void report(const judge *j, const es_part_of_row *part, const es_watched_write *write)
{
    es_arena *arena = j->checking->arena;
    const char *what = es_watched_write_text(arena, write);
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
    ES_EACH(action, &routine->actions)
        ES_EACH(write, &(*action)->writes)
            if ((*action)->is_stale && write->is_stale && !es_trace_is_delegated(j->checking->analysis, write->trace) &&
                is_answerable(j, routine) && !is_inherited(j, coherence, write))
                report(j, part, write);
}

void es_check_stale_cache(es_checking *checking)
{
    ES_EACH(rule, &checking->rules->invariants) {
        if (!rule->inferred.count || es_patterns_match(&rule->restored_by, checking->row->definition->name))
            continue;
        judge j = {.checking = checking, .rule = rule};
        es_coherence *coherence = es_coherence_of_invariant(checking, rule);

        ES_EACH(part, &checking->parts)
            check_part(&j, coherence, part);
    }
}
