/* A function whose name says that it only reads leaves significant state alone. It may fill caches. */
#include "checks/conventions/coherence/coherence.h"

static void append(es_arena *arena, es_patterns *list, const es_patterns *more)
{
    ES_EACH(pattern, more)
        ES_PUSH(arena, list, *pattern);
}

static es_coherence *coherence_of(es_checking *checking, const es_read_only_rule *rule)
{
    const es_rules *rules = checking->rules;
    es_arena *arena = checking->arena;
    es_watch watch = {0};

    append(arena, &watch.significant, &rule->significant);
    ES_EACH(invariant, &rules->invariants) {
        append(arena, &watch.significant, &invariant->fields);
        append(arena, &watch.inferred, &invariant->inferred);
    }
    ES_EACH(hidden, &rules->unobservable)
        ES_PUSH(arena, &watch.inferred, hidden->match);
    return es_coherence_for(checking, &rule->significant, &watch);
}

/* Whether the write is already reported in a read-only callee. */
static bool is_inherited(es_checking *checking, es_coherence *coherence, const es_read_only_rule *rule,
                         const es_watched_write *write)
{
    for (const es_trace *step = write->trace->inner; step; step = step->inner)
        if (es_has_row(checking->analysis, step->function) && !es_trace_is_delegated(checking->analysis, step) &&
            es_pattern_matches(rule->match, step->function->name))
            ES_EACH(own, &es_routine_of(coherence, step->function)->writes)
                if (own->of.significant == write->of.significant)
                    return true;
    return false;
}

static void report(es_checking *checking, const es_read_only_rule *rule, const es_watched_write *write)
{
    es_arena *arena = checking->arena;
    const char *what = es_watched_write_text(arena, write);
    es_finding finding = {
        .at = es_trace_site(write->trace)->at,
        .message = es_arena_printf(arena, "%s is read-only by its name, but %s", checking->row->definition->id, what),
        .fix = es_arena_printf(arena, "Move the write to the caller, or choose a name that %s:%u does not match.",
                               rule->origin.at.file, rule->origin.at.line),
        .key = write->of.significant};

    es_evidence_add(arena, &finding.evidence, ES_ROLE_MUTATION, write->trace, what);
    es_checking_report(checking, finding);
}

void es_check_impure_getter(es_checking *checking)
{
    ES_EACH(rule, &checking->rules->read_only) {
        if (!es_pattern_matches(rule->match, checking->row->definition->name))
            continue;
        es_coherence *coherence = coherence_of(checking, rule);

        ES_EACH(part, &checking->parts) {
            const es_routine *routine = part->kind == ES_PART_BODY ? es_routine_of_part(coherence, part) : NULL;

            if (routine)
                ES_EACH(action, &routine->actions)
                    ES_EACH(write, &(*action)->writes)
                        if (!es_trace_is_delegated(checking->analysis, write->trace) &&
                            !is_inherited(checking, coherence, rule, write))
                            report(checking, rule, write);
        }
    }
}
