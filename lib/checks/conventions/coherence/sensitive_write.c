/* A field is sensitive when rebuilding its cache can fail: the `restored_by` function has a `throw`, or the rule has
 * `predicted_by`. A write to such a field must be predicted to succeed, or be undone on failure. */
#include "checks/conventions/coherence/coherence.h"

#include "base/limits.h"

/* Whether each caller predicts the failure, repairs it, or is itself putting an old value back. */
static bool callers_protect(const es_analysis *analysis, const es_routine *routine, const es_thrown *thrown,
                            uint32_t distance)
{
    if (routine->function->kind == ES_FUNCTION_DESTRUCTOR)
        return true;
    if (!routine->callers.count || distance > ES_FARTHEST_EXCUSING_CALLER)
        return false;
    ES_EACH(each, &routine->callers) {
        const es_action *call = *each;

        if (!(call->flags & ES_ACTION_UNDOES) && !es_action_is_predicted(call) &&
            !es_action_is_repaired(analysis, call, thrown) &&
            !callers_protect(analysis, call->routine, thrown, distance + 1))
            return false;
    }
    return true;
}

static void report(es_checking *checking, const es_invariant_rule *rule, const es_part_of_row *part,
                   const es_watched_write *write, const es_action *reinference, const es_thrown *thrown)
{
    es_arena *arena = checking->arena;
    const char *what = es_watched_write_text(arena, write);
    es_finding finding = {
        .at = es_trace_site(write->trace)->at,
        .message = es_arena_printf(arena, "%s %s and reinfers \"%s\", with no prediction or repair of a failure",
                                   es_part_text(arena, checking->row, part), what, rule->name),
        .fix = "Catch the failure, put the old value back and reinfer again; or ask a `predicted_by` function first.",
        .key = es_arena_printf(arena, "%s of %s", write->of.significant, rule->name)};

    es_evidence_add(arena, &finding.evidence, ES_ROLE_MUTATION, write->trace, what);
    es_evidence_add(arena, &finding.evidence, ES_ROLE_THROW,
                    es_trace_make(checking->analysis, part->function, reinference->instruction->site, NULL),
                    es_arena_printf(arena, "%s can %s%s", reinference->reinferer->name, thrown ? "throw " : "fail",
                                    thrown ? es_thrown_text(thrown) : ""));
    es_checking_report(checking, finding);
}

static void check_failure(es_checking *checking, const es_invariant_rule *rule, const es_part_of_row *part,
                          const es_action *action, const es_action *reinference, const es_thrown *thrown)
{
    if (es_action_is_repaired(checking->analysis, reinference, thrown) ||
        callers_protect(checking->analysis, action->routine, thrown, 0))
        return;
    ES_EACH(write, &action->writes)
        if (write->is_stale && !write->is_whole)
            report(checking, rule, part, write, reinference, thrown);
}

static void check_write(es_checking *checking, const es_invariant_rule *rule, const es_part_of_row *part,
                        const es_action *action)
{
    es_actions reinferences = es_action_reinferences(checking->scratch, action);

    ES_EACH(reinference, &reinferences) {
        es_thrown_list failures =
            es_inspect_explicit_throws(checking->analysis, checking->scratch, (*reinference)->reinferer);

        ES_EACH(thrown, &failures)
            check_failure(checking, rule, part, action, *reinference, thrown);
        if (!failures.count && rule->predicted_by.count)
            check_failure(checking, rule, part, action, *reinference, NULL);
    }
}

void es_check_sensitive_write(es_checking *checking)
{
    ES_EACH(rule, &checking->rules->invariants) {
        if (!rule->inferred.count || !rule->restored_by.count ||
            es_patterns_match(&rule->restored_by, checking->row->definition->name))
            continue;
        es_coherence *coherence = es_coherence_of_invariant(checking, rule);

        ES_EACH(part, &checking->parts) {
            const es_routine *routine = es_routine_of_part(coherence, part);

            if (routine)
                ES_EACH(action, &routine->actions)
                    if ((*action)->flags & ES_ACTION_DIRTIES && !es_action_is_predicted(*action))
                        check_write(checking, rule, part, *action);
        }
    }
}
