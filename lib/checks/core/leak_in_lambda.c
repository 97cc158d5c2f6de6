/* A lambda that its function only returns or stores does not affect that function's level, so its leaks are
 * reported here. */
#include "checks/shared/checking.h"

static bool is_in_level(const es_checking *checking, const es_defect *defect)
{
    ES_EACH(part, &checking->parts)
        ES_EACH(other, &part->summary->defects)
            if (part->kind == ES_PART_BODY && other->key == defect->key && other->holder == defect->holder)
                return true;
    return false;
}

void es_check_leak_in_lambda(es_checking *checking)
{
    ES_EACH(part, &checking->parts) {
        if (part->kind != ES_PART_LAMBDA)
            continue;
        ES_EACH(defect, &part->summary->defects) {
            /* The function around it may repair a place, but nobody can repair a leak. */
            if (defect->kind != ES_DEFECT_LEAK || defect->holder != part->function || defect->is_swallowed ||
                defect->thrown.cause == ES_CAUSE_GUESS || is_in_level(checking, defect))
                continue;
            es_finding finding = {.at = es_trace_site(defect->cause)->at,
                                  .message = es_arena_printf(checking->arena, "%s leaks: %s",
                                                             es_part_text(checking->arena, checking->row, part),
                                                             defect->reason),
                                  .fix = es_fix_for(checking->analysis, defect),
                                  .key = defect->key};

            es_evidence_add_defect(checking->arena, &finding.evidence, defect);
            es_checking_report(checking, finding);
        }
    }
}
