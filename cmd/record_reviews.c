/* Callers are judged by reviews, and whether a review holds depends on the results. So the first analysis takes the
 * reviews whose hashes match, and it is repeated until those in force are those that hold. After a few rounds reviews
 * are only dropped, which ends the loop even when two of them decide each other. */
#include "baseline/uncompiled.h"
#include "record.h"

enum { FREE_ROUNDS = 8 };

static void put_review(es_audit *audit, es_map *reviews, es_name key, const es_row *row, es_level level)
{
    es_review review = {level, *row->reviewer ? row->reviewer : "nobody named", *row->reason ? row->reason : NULL};

    es_map_put(audit->arena, reviews, key, es_arena_copy(audit->arena, &review, sizeof review));
}

static es_name key_of_row(const es_row *row)
{
    return es_audit_review_key(row->file, row->function, row->hash);
}

void es_record_trust_reviews(es_audit *audit, const es_baseline *baseline)
{
    es_row_list rows = es_rows_of_variant(audit->arena, baseline, audit->options->variant);

    if (audit->analysis)
        return;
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

        /* Only the hash can speak for a function that this run was told not to look at. */
        if (vacancy->absence == ES_ABSENT_FROM_RUN && es_row_is_review(row))
            put_review(audit, &holding, key_of_row(row), row, row->level);
    }
    /* A function that has left the scope has no verdict, so nothing says that its review holds. */
    ES_EACH(key, &audit->reviews_used)
        has_changed |= !es_map_get(&holding, *key);
    audit->reviews = holding;
    return has_changed;
}

es_gate es_record_settle(es_audit *audit, const es_baseline *baseline)
{
    es_gate gate = es_record_gate(audit, baseline, &audit->rules, NULL);

    for (int round = 0; renew_reviews(audit, &gate, round < FREE_ROUNDS); round++) {
        es_audit_analyse(audit);
        gate = es_record_gate(audit, baseline, &audit->rules, NULL);
    }
    ES_EACH(function, &audit->results.functions) {
        const es_definition *definition = function->definition;

        function->review =
            es_map_get(&audit->reviews, es_audit_review_key(definition->at.file, definition->id, definition->hash));
    }
    return gate;
}

/* A baseline that cannot be read is the gate's business; here it costs only the reviews. */
static const es_baseline *consult(es_audit *audit)
{
    es_baseline_file *file = ES_NEW(audit->arena, es_baseline_file);
    bool is_found;
    es_error err;

    if (!es_record_locate(audit, file, &err) ||
        !es_baseline_load(audit->arena, audit->tree, file->path, file->name, &file->baseline, &is_found, &err)) {
        es_audit_warn(audit, es_arena_printf(audit->arena, "going on without the reviews: %s", err.message));
        return NULL;
    }
    es_record_trust_reviews(audit, &file->baseline);
    audit->known_uncompiled = es_uncompiled_recorded(audit->arena, &file->baseline);
    return audit->reviews.count ? &file->baseline : NULL;
}

bool es_record_run(es_audit *audit, es_error *err)
{
    const es_baseline *baseline = consult(audit);

    if (!es_audit_run(audit, err))
        return false;
    if (baseline)
        es_record_settle(audit, baseline);
    return es_rules_verify(&audit->rules, err);
}

bool es_record_run_query(es_audit *audit, es_results *out, es_error *err)
{
    const es_baseline *baseline = consult(audit);

    if (!es_audit_run_query(audit, out, err))
        return false;
    if (baseline) {
        es_record_settle(audit, baseline);
        *out = es_results_select(audit->arena, &audit->results, audit->query);
    }
    return es_rules_verify(&audit->rules, err);
}
