#include "audit/check.h"

#include "audit/budget.h"
#include "audit/comparison.h"
#include "audit/pipeline.h"
#include "audit/since.h"
#include "baseline/findings.h"
#include "baseline/noexcept.h"
#include "checks/noexcept_needs.h"

static bool add_history(es_audit *audit, const es_gate *gate, const char *revision, es_results *judged, es_error *err)
{
    es_since since;

    if (!es_since_compare(audit, gate, revision, &since, err))
        return false;
    ES_EACH(finding, &since.findings)
        ES_PUSH(audit->arena, &judged->findings, *finding);
    es_results_sort_findings(judged);
    return true;
}

bool es_audit_check(es_audit *audit, const char *since, bool is_strict, es_check_outcome *out, es_error *err)
{
    if (!es_since_verify(audit, since, err) || !es_baseline_file_load(audit, &out->file, err) ||
        !es_audit_run(audit, err) || !es_comparison_run(audit, &out->file.baseline, &out->gate, err))
        return false;
    es_gate_judge_noexcept(&out->gate, es_noexcept_is_needed, &(es_noexcept_needs){.analysis = audit->analysis});
    es_results judged = es_gate_findings(&out->gate);
    if (since && !add_history(audit, &out->gate, since, &judged, err))
        return false;
    out->shown = es_results_narrow(audit->arena, &judged, &audit->paths);
    es_budget_judge(audit, &judged, &out->shown);
    out->has_failed =
        es_results_count_new(&out->shown, ES_ERROR) || (is_strict && es_results_count_new(&out->shown, ES_WARNING));
    return true;
}
