#include "baseline/update.h"

#include "base/map.h"
#include "baseline/findings.h"
#include "results/query.h"

/* Naming either end of a move records it whole, so that it cannot be split into a removal and an addition. */
static bool is_covered(const es_verdict *verdict, const es_strings *paths)
{
    const es_lineage *lineage = &verdict->lineage;

    return es_paths_cover(paths, verdict->function->definition->at.file) ||
           (lineage->row && es_paths_cover(paths, lineage->row->file)) ||
           (verdict->is_weaker && es_paths_cover(paths, lineage->ancestor->file));
}

/* What people wrote into the old row goes on in the new one. */
static void inherit(es_arena *arena, const es_verdict *verdict, es_row *row)
{
    const es_row *old = verdict->lineage.row;
    bool was_reviewed = old->status == ES_ROW_REVIEWED || es_tokens_have(&old->basis, ES_LAPSED);
    bool has_risen = old->has_derived && row->derived < old->derived;

    row->reviewer = old->reviewer;
    if (was_reviewed || !has_risen)
        row->reason = old->reason;
    if (verdict->keeps_review) {
        row->status = ES_ROW_REVIEWED;
        row->basis = old->basis;
        if (!old->has_derived || old->level != old->derived)
            row->level = old->level;
    } else if (was_reviewed) {
        row->status = ES_ROW_NEEDS_REVIEW;
        es_tokens_add(arena, &row->basis, ES_LAPSED);
    }
}

static es_row renew(const es_gate *gate, const es_verdict *verdict, const char *reason, es_update *update)
{
    const es_row *old = verdict->lineage.row;
    es_row row = es_row_derive(gate->arena, verdict->function, &verdict->findings);
    uint32_t earlier_objections = update->objections.count;

    if (old)
        inherit(gate->arena, verdict, &row);
    es_gate_objections(gate, verdict, &update->objections);
    if (reason && update->objections.count > earlier_objections) {
        /* A reviewer's name must not stand beside words that are not theirs, unless their own stay too. */
        if (verdict->keeps_review && *row.reason)
            reason = es_arena_printf(gate->arena, "%s; accepted later: %s", row.reason, reason);
        else if (!verdict->keeps_review)
            row.reviewer = "";
        row.reason = reason;
    }
    if (old && old->status == ES_ROW_REVIEWED && !verdict->keeps_review)
        ES_PUSH(gate->arena, &update->lapsed, old);
    update->added += !old;
    update->moved += old && !verdict->lineage.has_own_row;
    update->changed += old && verdict->lineage.has_own_row && !es_row_equal(gate->arena, old, &row);
    return row;
}

es_update es_update_plan(const es_gate *gate, const es_strings *paths, const char *reason)
{
    es_arena *arena = gate->arena;
    es_update update = {.baseline = {.revision = gate->revision, .comments = gate->baseline->comments}};
    es_map replaced = {0};
    bool is_partial = false;

    ES_EACH(verdict, &gate->verdicts) {
        if (!is_covered(verdict, paths)) {
            is_partial = true;
            continue;
        }
        es_row row = renew(gate, verdict, reason, &update);
        ES_PUSH(arena, &update.baseline.rows, row);
        if (verdict->lineage.row)
            es_map_put(arena, &replaced, verdict->lineage.row, verdict);
    }
    ES_EACH(vacancy, &gate->vacancies) {
        update.unseen += vacancy->is_out_of_sight;
        if (vacancy->heir || vacancy->is_out_of_sight || !es_paths_cover(paths, vacancy->row->file))
            continue;
        es_map_put(arena, &replaced, vacancy->row, vacancy);
        update.removed++;
        if (vacancy->row->status == ES_ROW_REVIEWED)
            ES_PUSH(arena, &update.lost, vacancy->row);
    }
    ES_EACH(row, &gate->baseline->rows) {
        if (!es_map_get(&replaced, row))
            ES_PUSH(arena, &update.baseline.rows, *row);
    }
    /* The rows that were left alone are still the old analysis's. */
    if ((is_partial || update.unseen) && gate->baseline->revision)
        update.baseline.revision = gate->baseline->revision;
    ES_SORT(&update.baseline.rows, es_row_compare);

    es_results sorted = {.findings = update.objections};
    es_results_sort_findings(&sorted);
    return update;
}
