#include "checks/core/defect.h"

static bool has_defect(const es_summary_view *summary, const es_defect *defect)
{
    ES_EACH(other, &summary->defects)
        if (other->key == defect->key && other->holder == defect->holder && other->is_swallowed == defect->is_swallowed)
            return true;
    return false;
}

bool es_defect_is_inherited(const es_checking *checking, const es_part_of_row *part, const es_defect *defect)
{
    if (defect->holder == part->function)
        return false;
    ES_EACH(callee, &checking->row->callees) {
        if (*callee == checking->row)
            continue;
        ES_EACH(body, &(*callee)->bodies)
            if (has_defect(es_view_summary(checking->analysis, checking->scratch, *body), defect))
                return true;
    }
    return false;
}
