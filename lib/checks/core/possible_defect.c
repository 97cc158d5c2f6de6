/* A defect that would make its function None, except that the throw behind it is only a guess. */
#include "checks/core/defect.h"

static bool is_witnessed(const es_summary_view *summary, const es_defect *defect)
{
    ES_EACH(other, &summary->defects)
        if (other->key == defect->key && !other->is_swallowed && other->thrown.cause != ES_CAUSE_GUESS)
            return true;
    return false;
}

static void add_assumption(es_checking *checking, const es_summary_view *summary, const es_defect *defect,
                           es_finding *out)
{
    ES_EACH(assumption, &summary->path_assumptions)
        if (!assumption->rule && assumption->trace &&
            es_trace_end(assumption->trace) == es_trace_end(defect->thrown.trace))
            es_evidence_add_assumption(checking->analysis, checking->arena, &out->evidence, assumption);
}

void es_check_possible_defect(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        const es_summary_view *summary = part->summary;

        /* In a pattern every operation on a dependent type is unknown, even the one that releases. */
        if (part->kind != ES_PART_BODY || part->function->is_pattern)
            continue;
        ES_EACH(defect, &summary->defects) {
            if (defect->is_swallowed || defect->thrown.cause != ES_CAUSE_GUESS || is_witnessed(summary, defect) ||
                es_defect_is_inherited(checking, part, defect))
                continue;
            es_finding finding = {
                .at = es_trace_site(defect->thrown.trace)->at,
                .message =
                    es_arena_printf(checking->arena, "%s is None if `%s` throws: %s", checking->row->definition->id,
                                    es_trace_site(es_trace_end(defect->thrown.trace))->text, defect->reason),
                .fix = es_arena_printf(checking->arena, "%s If the callee cannot throw, say so in a rule.",
                                       es_fix_for(checking->analysis, defect)),
                .key = defect->key};

            es_evidence_add_defect(checking->arena, &finding.evidence, defect);
            add_assumption(checking, summary, defect, &finding);
            es_checking_report(checking, finding);
        }
    }
}
