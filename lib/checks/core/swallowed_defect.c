/* A function that catches everything is NoThrow, so its level does not show what the exception broke before that. */
#include "checks/core/defect.h"

void es_check_swallowed_defect(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        if (part->kind == ES_PART_CALLEE)
            continue;
        ES_EACH(defect, &part->summary->defects) {
            if (!defect->is_swallowed || defect->thrown.cause == ES_CAUSE_GUESS ||
                es_defect_is_inherited(checking, part, defect))
                continue;
            es_finding finding = {.at = es_trace_site(defect->cause)->at,
                                  .message = es_arena_printf(checking->arena, "%s swallows %s, after which %s",
                                                             es_part_text(checking->arena, checking->row, part),
                                                             es_thrown_text(&defect->thrown), defect->reason),
                                  .fix = es_fix_for(checking->analysis, defect),
                                  .key = defect->key};

            es_evidence_add_defect(checking->arena, &finding.evidence, defect);
            es_checking_report(checking, finding);
        }
    }
}
