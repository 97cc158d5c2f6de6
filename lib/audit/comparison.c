/* Callers are judged by reviews, and whether a review holds depends on the results. So the first analysis takes the
 * reviews whose hashes match, and it is repeated until those in force are those that hold. After a few rounds reviews
 * are only dropped, which ends the loop even when two of them decide each other. */
#include "audit/comparison.h"

#include "audit/coverage.h"
#include "audit/edits.h"
#include "audit/pipeline.h"
#include "base/limits.h"

/* The context of a gate's callbacks. */
typedef struct subject {
    es_audit *audit;
    const char *commit; /* that the baseline was read from; NULL for today's */
} subject;

static es_absence absence_of(void *context, const es_row *row)
{
    return es_coverage_absence(((subject *)context)->audit, row);
}

static const es_edits *edits_of(void *context, es_period period)
{
    const subject *own = context;

    return es_edits_since(own->audit, own->commit || period == ES_SINCE_RECORD ? own->commit : "HEAD");
}

static es_tallies failures_of(void *context, const es_result *function)
{
    es_audit *audit = ((subject *)context)->audit;

    return es_analysis_failures(audit->analysis, audit->arena, function);
}

es_gate es_comparison_gate(es_audit *audit, const es_baseline *baseline, const es_rules *rules, const char *commit)
{
    es_gate_options options = {.revision = ES_ANALYSIS_REVISION,
                               .variant = audit->request.variant,
                               .uncompiled = audit->uncompiled,
                               .absence_of = absence_of,
                               .edits_of = edits_of,
                               .failures_of = failures_of,
                               .context = es_arena_copy(audit->arena, &(subject){audit, commit}, sizeof(subject))};

    ES_EACH(setting, &rules->checks)
        ES_PUSH(audit->arena, &options.severities, (es_gate_severity){setting->check, setting->severity});
    return es_gate_compare(audit->arena, baseline, &audit->results, &options);
}

static void put_review(es_audit *audit, es_map *reviews, es_name key, const es_row *row, es_level level)
{
    es_review review = {level, *row->reviewer ? row->reviewer : "nobody named", *row->reason ? row->reason : NULL};

    es_map_put(audit->arena, reviews, key, es_arena_copy(audit->arena, &review, sizeof review));
}

static es_name key_of_row(const es_row *row)
{
    return es_audit_review_key(row->file, row->function, row->hash);
}

void es_comparison_assume_reviews(es_audit *audit, const es_baseline *baseline)
{
    es_row_list rows = es_rows_of_variant(audit->arena, baseline, audit->request.variant);

    if (audit->analysis)
        return;
    audit->recorded = *baseline;
    ES_EACH(row, &rows) {
        if (es_row_is_review(*row))
            put_review(audit, &audit->reviews, key_of_row(*row), *row, (*row)->level);
    }
}

/* Replaces the reviews in force with those that hold, and says whether that can change a result. */
static bool renew_reviews(es_audit *audit, const es_gate *gate, bool may_add)
{
    es_map holding = {0};
    bool has_changed = false;

    ES_EACH(assessment, &gate->assessments) {
        const es_definition *definition = assessment->function->definition;
        es_name key = es_audit_review_key(definition->at.file, definition->id, definition->hash);
        const es_review *used = es_map_get(&audit->reviews, key);
        bool is_same = used && assessment->keeps_review && used->level == es_assessment_reviewed_level(assessment);
        bool is_kept = is_same || (assessment->keeps_review && may_add);

        if (is_kept)
            put_review(audit, &holding, key, assessment->lineage.row, es_assessment_reviewed_level(assessment));
        has_changed |= !is_same && (used || is_kept);
    }
    ES_EACH(vacancy, &gate->vacancies) {
        const es_row *row = vacancy->row;

        /* A function outside this run has no assessment, so its review counts as long as its hash matches. */
        if (vacancy->absence == ES_ABSENT_FROM_RUN && es_row_is_review(row))
            put_review(audit, &holding, key_of_row(row), row, row->level);
    }
    /* A function that has left the scope has no verdict, so nothing says that its review holds. */
    ES_EACH(key, &audit->reviews_used)
        has_changed |= !es_map_get(&holding, *key);
    audit->reviews = holding;
    return has_changed;
}

es_gate es_comparison_settle(es_audit *audit, const es_baseline *baseline)
{
    es_gate gate = es_comparison_gate(audit, baseline, &audit->rules, NULL);

    for (int round = 0; renew_reviews(audit, &gate, round < ES_MOST_REVIEW_ROUNDS); round++) {
        es_audit_analyse(audit);
        gate = es_comparison_gate(audit, baseline, &audit->rules, NULL);
    }
    return gate;
}

bool es_comparison_run(es_audit *audit, const es_baseline *baseline, es_gate *out, es_error *err)
{
    es_strings recorded = {0};

    ES_EACH(row, &baseline->rows)
        if (!recorded.count || recorded.items[recorded.count - 1] != row->file)
            ES_PUSH(audit->arena, &recorded, row->file);
    if (!es_coverage_verify_scope(audit, baseline, err) || !es_coverage_verify_paths(audit, &recorded, err))
        return false;
    *out = es_comparison_settle(audit, baseline);
    return es_rules_verify(&audit->rules, err);
}
