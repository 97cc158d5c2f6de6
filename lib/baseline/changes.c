#include "baseline/changes.h"

#include "baseline/change_account.h"

const char *es_change_name(es_row_change_kind kind)
{
    static const char *const names[] = {"removed", "weakened", "added",  "improved",    "reviewed",
                                        "moved",   "edited",   "lapsed", "row changed", "affected"};

    return names[kind];
}

bool es_change_has_new_review(const es_assessment *then, const es_assessment *now)
{
    return now->keeps_review &&
           (!then->keeps_review || es_assessment_reviewed_level(then) != es_assessment_reviewed_level(now) ||
            strcmp(then->lineage.row->reviewer, now->lineage.row->reviewer) != 0);
}

static bool has_news(const es_assessment *assessment)
{
    ES_EACH(finding, &assessment->findings)
        if (!finding->is_recorded && !finding->is_binding && finding->severity >= ES_WARNING)
            return true;
    return assessment->is_new_none;
}

static bool is_recorded(const es_assessment *now)
{
    const es_row *row = now->lineage.row;

    if (!row || now->is_edited || has_news(now))
        return false;
    return row->status == ES_ROW_REVIEWED ? now->keeps_review : row->level == now->function->level;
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
    else if (es_row_is_review(before) && !then->keeps_review)
        *out = ES_CHANGE_LAPSED;
    else if (!now->lineage.row || !es_row_equal(arena, before, now->lineage.row))
        *out = ES_CHANGE_ROW;
    else if (has_news(then))
        *out = ES_CHANGE_AFFECTED;
    else
        return false;
    return true;
}

es_row_changes es_changes_between(const es_gate *then, const es_gate *now)
{
    es_row_changes changes = {0};

    ES_EACH(assessment, &then->assessments) {
        const es_assessment *today = es_gate_assessment(now, assessment->function);
        es_row_change change = {.function = assessment->function,
                                .before = assessment->lineage.row,
                                .after = today->lineage.row,
                                .has_new_review = es_change_has_new_review(assessment, today),
                                .is_recorded = is_recorded(today)};

        if (!find_kind(now->arena, assessment, today, &change.kind))
            continue;
        change.account = es_change_account(then, now, change.function);
        ES_PUSH(now->arena, &changes, change);
    }
    ES_EACH(vacancy, &then->vacancies) {
        if (!vacancy->heir && vacancy->absence == ES_ABSENT_FROM_SOURCE)
            ES_PUSH(now->arena, &changes,
                    (es_row_change){.kind = ES_CHANGE_REMOVED,
                                    .before = vacancy->row,
                                    .is_recorded = !es_baseline_find(now->baseline, vacancy->row)});
    }
    return changes;
}

void es_changes_add_affected(const es_gate *now, const es_findings *findings, es_row_changes *changes)
{
    es_map listed = {0};

    ES_EACH(change, changes)
        if (change->function)
            es_map_add(now->arena, &listed, change->function);
    ES_EACH(finding, findings) {
        if (!finding->function || !es_map_add(now->arena, &listed, finding->function))
            continue;
        const es_row *row = es_gate_assessment(now, finding->function)->lineage.row;
        es_row_change change = {.kind = ES_CHANGE_AFFECTED, .function = finding->function, .before = row, .after = row};

        ES_PUSH(now->arena, &change.account, es_arena_printf(now->arena, "%s.", finding->message));
        ES_PUSH(now->arena, changes, change);
    }
}
