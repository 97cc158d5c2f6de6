#include "audit/scan.h"

#include "audit/baseline_file.h"
#include "audit/comparison.h"
#include "audit/pipeline.h"
#include "baseline/uncompiled.h"
#include "checks/checks.h"
#include "results/causes.h"

/* Returns the baseline if it has reviews, else NULL. One that cannot be read is only a warning here. */
static const es_baseline *load_reviews(es_audit *audit)
{
    es_baseline_file *file = ES_NEW(audit->arena, es_baseline_file);
    bool is_found;
    es_error err;

    if (!es_baseline_file_locate(audit, file, &err) ||
        !es_baseline_load(audit->arena, audit->tree, file->path, file->name, &file->baseline, &is_found, &err)) {
        es_audit_warn(audit, "going on without the reviews: %s", err.message);
        return NULL;
    }
    es_comparison_assume_reviews(audit, &file->baseline);
    audit->known_uncompiled = es_uncompiled_recorded(audit->arena, &file->baseline);
    return audit->reviews.count ? &file->baseline : NULL;
}

bool es_audit_scan(es_audit *audit, es_error *err)
{
    const es_baseline *baseline = load_reviews(audit);

    if (!es_audit_run(audit, err))
        return false;
    if (baseline)
        es_comparison_settle(audit, baseline);
    return es_rules_verify(&audit->rules, err);
}

bool es_audit_scan_query(es_audit *audit, const char *target, es_results *out, es_error *err)
{
    const es_baseline *baseline = load_reviews(audit);

    if (!es_audit_run_query(audit, target, out, err))
        return false;
    if (baseline) {
        es_comparison_settle(audit, baseline);
        *out = es_results_select(audit->arena, &audit->results, audit->query);
    }
    return es_rules_verify(&audit->rules, err);
}

/* Only the gate knows whether the build has always left a file out, so here `uncompiled` is a warning by default. */
es_results es_scan_results(es_audit *audit)
{
    const es_check_setting *setting = es_check_setting_of(&audit->rules, "uncompiled");
    es_severity severity = setting ? setting->severity : ES_WARNING;
    es_results all = audit->results;

    all.findings.room = 0; /* The list is shared. */
    ES_EACH(each, &audit->uncompiled) {
        if (severity != ES_OFF && !es_map_get(&audit->known_uncompiled, each->file))
            ES_PUSH(audit->arena, &all.findings, es_uncompiled_finding(audit->arena, each, severity));
    }
    es_results_sort_findings(&all);
    return es_results_narrow(audit->arena, &all, &audit->paths);
}

/* Where to tell of each defect: at the function that holds it or, if that is not shown, at the nearest that is. */
static es_map nearest_functions(es_arena *arena, const es_results *results)
{
    es_map nearest = {0};

    ES_EACH(function, &results->functions) {
        ES_EACH(witness, &function->witnesses) {
            const es_result *known = es_map_get(&nearest, witness->cause);

            if (!known || witness->depth < es_witness_for(known, witness->cause)->depth)
                es_map_put(arena, &nearest, witness->cause, function);
        }
    }
    return nearest;
}

void es_scan_add_defects(es_audit *audit, es_results *results)
{
    const es_check_setting *setting = es_check_setting_of(&audit->rules, "unsafe");
    es_root_causes causes = es_root_causes_of(audit->arena, results->functions.items, results->functions.count);
    es_map nearest = nearest_functions(audit->arena, results);

    ES_EACH(cause, &causes) {
        const es_result *function = es_map_get(&nearest, *cause);
        const es_witness *witness = es_witness_for(function, *cause);
        es_finding finding = {
            .severity = setting ? setting->severity : ES_ERROR,
            .at = function->definition->at,
            .function = function,
            .function_name = function->definition->name,
            .message = es_arena_printf(audit->arena, "%s is None: %s", function->definition->id, witness->reason),
            .fix = witness->fix,
            .evidence = es_evidence_unfold(audit->arena, &witness->chains),
            .defect = *cause};

        ES_PUSH(audit->arena, &results->findings, es_finding_as(ES_FINDING_UNSAFE, finding));
    }
    es_results_sort_findings(results);
}
