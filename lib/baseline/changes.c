#include "baseline/changes.h"

const char *es_change_name(es_row_change_kind kind)
{
    static const char *const names[] = {"removed",  "weakened", "added",  "improved",
                                        "reviewed", "moved",    "edited", "row changed"};

    return names[kind];
}

bool es_change_has_new_review(const es_assessment *then, const es_assessment *now)
{
    return now->keeps_review &&
           (!then->keeps_review || es_assessment_reviewed_level(then) != es_assessment_reviewed_level(now) ||
            strcmp(then->lineage.row->reviewer, now->lineage.row->reviewer) != 0);
}

static bool find_kind(es_arena *arena, const es_assessment *then, const es_assessment *now, es_row_change_kind *out)
{
    const es_row *before = then->lineage.row;

    if (then->is_weaker)
        *out = ES_CHANGE_WEAKENED;
    else if (!before)
        *out = ES_CHANGE_ADDED;
    else if (then->has_promise && then->function->level < then->promised)
        *out = ES_CHANGE_IMPROVED;
    else if (es_change_has_new_review(then, now))
        *out = ES_CHANGE_REVIEWED;
    else if (!then->lineage.has_own_row)
        *out = ES_CHANGE_MOVED;
    else if (then->is_edited)
        *out = ES_CHANGE_EDITED;
    else if (!now->lineage.row || !es_row_equal(arena, before, now->lineage.row))
        *out = ES_CHANGE_ROW;
    else
        return false;
    return true;
}

es_row_changes es_changes_between(const es_gate *then, const es_gate *now)
{
    es_row_changes changes = {0};

    ES_EACH(assessment, &then->assessments) {
        es_row_change change = {.function = assessment->function, .before = assessment->lineage.row};

        if (find_kind(now->arena, assessment, es_gate_assessment(now, assessment->function), &change.kind))
            ES_PUSH(now->arena, &changes, change);
    }
    ES_EACH(vacancy, &then->vacancies) {
        if (!vacancy->heir && vacancy->absence == ES_ABSENT_FROM_SOURCE)
            ES_PUSH(now->arena, &changes, (es_row_change){.kind = ES_CHANGE_REMOVED, .before = vacancy->row});
    }
    return changes;
}
