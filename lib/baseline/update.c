#include "baseline/update.h"

#include "baseline/basis.h"
#include "baseline/causes.h"
#include "baseline/findings.h"
#include "baseline/uncompiled.h"
#include "results/query.h"

/* A move is recorded when the paths cover its old or its new file, so it never becomes a removal and an addition. */
static bool is_covered(const es_assessment *assessment, const es_strings *paths)
{
    const es_lineage *lineage = &assessment->lineage;

    return es_paths_cover(paths, assessment->function->definition->at.file) ||
           (lineage->row && es_paths_cover(paths, lineage->row->file));
}

/* Carries the review and the reason of the old row over to the new one. */
static void inherit(const es_gate *gate, const es_assessment *assessment, es_row *row)
{
    const es_row *old = assessment->lineage.row;
    bool was_reviewed = es_row_was_reviewed(old);
    bool has_risen = old->has_derived && row->derived < old->derived;

    row->reviewer = old->reviewer;
    if (was_reviewed || !has_risen)
        row->reason = old->reason;
    if (assessment->keeps_review) {
        row->status = ES_ROW_REVIEWED;
        row->level = es_assessment_reviewed_level(assessment);
        /* Keep the derived level that the reviewer overruled. A build with fewer assertions may derive a better one,
         * which the reviewer's build could not meet. */
        if (es_row_overrules(old) && !assessment->rests_on_edit)
            row->derived = old->derived;
        /* The basis is renewed only when it is outdated. Otherwise it keeps all that the reviewer saw. */
        bool is_outdated = gate->baseline->revision != gate->options.revision ||
                           (row->level < row->derived && !es_basis_lists_failures(&old->basis));
        row->basis = is_outdated ? es_gate_review_basis(gate, assessment->function, row->level) : old->basis;
    } else if (was_reviewed) {
        row->status = ES_ROW_NEEDS_REVIEW;
        es_tags_add(gate->arena, &row->basis, ES_LAPSED);
    }
}

static es_row renew(const es_gate *gate, const es_assessment *assessment, const char *reason, es_update *update)
{
    const es_row *old = assessment->lineage.row;
    es_row row = es_row_derive(gate->arena, assessment->function, &assessment->findings);
    uint32_t earlier_objections = update->objections.count;

    if (row.level == ES_NONE)
        row.basis = es_basis_of(gate->arena, assessment->function);
    if (old)
        inherit(gate, assessment, &row);
    es_gate_objections(gate, assessment,
                       assessment->is_reassessed && es_gate_edits(gate, ES_SINCE_RECORD) ? &update->reassessed
                                                                                         : &update->objections);
    if (reason && update->objections.count > earlier_objections) {
        /* The reviewer's name must not sign another person's reason: append to the review's reason, or drop the name.
         */
        if (assessment->keeps_review && *row.reason)
            reason = es_arena_printf(gate->arena, "%s; accepted later: %s", row.reason, reason);
        else if (!assessment->keeps_review)
            row.reviewer = "";
        row.reason = reason;
    }
    if (old && old->status == ES_ROW_REVIEWED && !assessment->keeps_review)
        ES_PUSH(gate->arena, &update->lapsed, old);
    row.variant = old ? old->variant : gate->options.variant;
    update->added += !old;
    update->moved += old && !es_row_is_of(old, assessment->function->definition);
    update->changed +=
        old && es_row_is_of(old, assessment->function->definition) && !es_row_equal(gate->arena, old, &row);
    return row;
}

/* ---- Putting rows in their place ---- */

typedef struct plan {
    const es_gate *gate;
    es_update update;
    es_map replaced; /* the old rows that do not go on */
} plan;

static plan start(const es_gate *gate)
{
    return (plan){.gate = gate,
                  .update.baseline = {.revision = gate->baseline->revision, .comments = gate->baseline->comments}};
}

static bool has_key(const es_row *row, const es_row *other)
{
    return row->file == other->file && row->function == other->function;
}

/* The first of the old rows, of any variant, that does not sort before the key of `row`. */
static uint32_t first_with_key(const es_baseline *baseline, es_row row)
{
    uint32_t low = 0;

    row.variant = "";
    for (uint32_t high = baseline->rows.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;

        if (es_row_compare(&baseline->rows.items[middle], &row) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool says_the_same(es_arena *arena, const es_row *row, es_row other)
{
    other.variant = row->variant;
    return es_row_equal(arena, row, &other);
}

/* A variant has a row only where it differs from the shared one, whichever of the two is recorded first. */
static void place(plan *p, const es_assessment *assessment, es_row row)
{
    const es_gate *gate = p->gate;
    const es_row *old = assessment->lineage.row;
    const es_row *rows = gate->baseline->rows.items;
    bool is_news = !old || !says_the_same(gate->arena, old, row);

    if (old && strcmp(old->variant, gate->options.variant) == 0)
        es_map_put(gate->arena, &p->replaced, old, assessment);
    if (assessment->lineage.displaced && strcmp(assessment->lineage.displaced->variant, gate->options.variant) == 0)
        es_map_put(gate->arena, &p->replaced, assessment->lineage.displaced, assessment);
    for (uint32_t i = first_with_key(gate->baseline, row); i < gate->baseline->rows.count && has_key(&rows[i], &row);
         i++) {
        if (!says_the_same(gate->arena, &rows[i], row))
            continue;
        if (*gate->options.variant && !*rows[i].variant)
            return;
        if (!*gate->options.variant && is_news)
            es_map_put(gate->arena, &p->replaced, &rows[i], assessment);
    }
    row.variant = gate->options.variant;
    ES_PUSH(gate->arena, &p->update.baseline.rows, row);
}

static es_update finish(plan *p)
{
    es_results sorted = {.findings = p->update.objections};

    ES_EACH(row, &p->gate->baseline->rows) {
        if (!es_map_get(&p->replaced, row))
            ES_PUSH(p->gate->arena, &p->update.baseline.rows, *row);
    }
    ES_SORT(&p->update.baseline.rows, es_row_compare);
    es_causes_trace(p->gate, &sorted.findings);
    es_causes_trace(p->gate, &p->update.reassessed);
    es_results_sort_findings(&sorted);
    return p->update;
}

static void object_to_uncompiled(const es_gate *gate, const es_strings *paths, es_findings *out)
{
    es_findings findings = {0};

    es_uncompiled_judge(gate, &findings);
    ES_EACH(finding, &findings) {
        if (finding->severity == ES_ERROR && es_paths_cover(paths, finding->at.file))
            ES_PUSH(gate->arena, out, *finding);
    }
}

static es_findings find_unmet(const es_gate *gate, const es_strings *paths)
{
    es_findings unmet = {0};

    ES_EACH(finding, &gate->results->findings) {
        if (finding->is_binding && (finding->function ? is_covered(es_gate_assessment(gate, finding->function), paths)
                                                      : es_paths_cover(paths, finding->at.file)))
            ES_PUSH(gate->arena, &unmet, *finding);
    }
    return unmet;
}

es_update es_update_plan(const es_gate *gate, const es_strings *paths, const char *reason)
{
    plan p = start(gate);
    es_update *update = &p.update;
    bool is_partial = false;

    ES_EACH(assessment, &gate->assessments) {
        if (is_covered(assessment, paths))
            place(&p, assessment, renew(gate, assessment, reason, update));
        else
            is_partial = true;
    }
    ES_EACH(vacancy, &gate->vacancies) {
        update->unseen += vacancy->absence != ES_ABSENT_FROM_SOURCE;
        is_partial |= vacancy->absence == ES_ABSENT_FROM_RUN;
        if (vacancy->heir || vacancy->absence != ES_ABSENT_FROM_SOURCE || !es_paths_cover(paths, vacancy->row->file))
            continue;
        es_map_put(gate->arena, &p.replaced, vacancy->row, vacancy);
        update->removed++;
        if (es_row_was_reviewed(vacancy->row))
            ES_PUSH(gate->arena, &update->lost, vacancy->row);
    }
    object_to_uncompiled(gate, paths, &update->objections);
    update->unmet = find_unmet(gate, paths);
    update->listed = es_uncompiled_record(gate, paths, &update->baseline);
    /* A partial update keeps the old revision, since the other rows still come from it. */
    if (!is_partial || !gate->baseline->revision)
        update->baseline.revision = gate->options.revision;
    return finish(&p);
}

es_baseline es_update_review(const es_gate *gate, const es_assessment *assessment, const es_review *review)
{
    static const es_findings none;
    const es_result *function = assessment->function;
    es_row row = es_row_derive(gate->arena, function, &none);
    plan p = start(gate);

    row.level = review->level;
    row.status = ES_ROW_REVIEWED;
    row.reviewer = review->reviewer;
    row.reason = review->reason ? review->reason : "";
    row.basis = es_gate_review_basis(gate, function, review->level);
    ES_EACH(finding, &assessment->findings) {
        if (finding->is_recorded)
            es_tags_add_counted(gate->arena, &row.accepted, es_tag_of_finding(gate->arena, finding),
                                finding->repeats + 1);
    }
    place(&p, assessment, row);
    return finish(&p).baseline;
}

static bool is_quiet(const es_assessment *assessment)
{
    const es_row *row = assessment->lineage.row;

    ES_EACH(finding, &assessment->findings) {
        if (!finding->is_recorded)
            return false;
    }
    return !assessment->is_edited && !assessment->is_weaker && !assessment->is_new_none &&
           (row->status != ES_ROW_DERIVED || !assessment->function->assumed) &&
           (row->status != ES_ROW_REVIEWED || assessment->keeps_review);
}

es_update es_update_callers(const es_gate *gate, const es_result *function)
{
    const bool *is_caller = es_gate_callers(gate, function);
    plan p = start(gate);

    for (uint32_t i = 0; i < gate->assessments.count; i++) {
        const es_assessment *assessment = &gate->assessments.items[i];

        if (is_caller[i] && is_quiet(assessment))
            place(&p, assessment, renew(gate, assessment, NULL, &p.update));
    }
    return finish(&p);
}
