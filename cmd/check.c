/* esaudit check: the code against the baseline, which it never writes. */
#include "advice.h"
#include "baseline/findings.h"
#include "baseline/noexcept.h"
#include "budget.h"
#include "checks/noexcept_needs.h"
#include "commands.h"
#include "publish.h"
#include "record.h"
#include "output/text/findings.h"
#include "output/text/text.h"
#include "since.h"

static void suggest_next_step(es_audit *audit, const es_baseline_file *file, const es_gate *gate)
{
    es_update update = es_update_plan(gate, &audit->paths, NULL);
    bool is_current =
        !(update.objections.count + update.added + update.changed + update.moved + update.removed + update.listed) &&
        update.baseline.revision == gate->baseline->revision;

    if (!is_current)
        es_advise(audit, file, gate, &update.objections);
    else if (audit->options->since)
        es_advise_since(audit);
}

static bool has_finding(const es_results *results, es_finding_kind kind)
{
    ES_EACH(finding, &results->findings) {
        if (finding->kind == kind)
            return true;
    }
    return false;
}

static void print_text(es_audit *audit, const es_baseline_file *file, const es_gate *gate, const es_results *shown,
                       bool has_failed)
{
    const char *tally = es_text_tally(&audit->out, shown);

    es_text_findings(&audit->out, &shown->findings, audit->options->is_verbose ? ES_DETAIL_ALL : ES_DETAIL_SCREEN);
    es_text_summary(&audit->out, shown);
    es_print(&audit->out, has_failed ? ES_RED : ES_GREEN, "Check %s", has_failed ? "failed" : "passed");
    es_print_line(&audit->out, "%s%s.", *tally ? ": " : "", tally);
    if (es_budget_is_only_error(shown))
        es_print_line(&audit->out, "The error budget is spent: fix some of the warnings and the recorded debt.");
    else if (has_failed || (gate->baseline->revision < gate->options.revision && has_finding(shown, ES_FINDING_REASSESSED)))
        suggest_next_step(audit, file, gate);
}

static bool add_history(es_audit *audit, const es_gate *gate, es_results *judged, es_error *err)
{
    es_since since;

    if (!es_since_compare(audit, gate, audit->options->since, &since, err))
        return false;
    ES_EACH(finding, &since.findings)
        ES_PUSH(audit->arena, &judged->findings, *finding);
    es_results_sort_findings(judged);
    return true;
}

es_exit_status es_command_check(es_audit *audit, es_error *err)
{
    es_baseline_file file;
    es_gate gate;

    if (!es_since_verify(audit, audit->options->since, err) || !es_record_load(audit, &file, err) ||
        !es_audit_run(audit, err) || !es_record_compare(audit, &file, &gate, err))
        return ES_STATUS_NOT_DONE;
    es_gate_judge_noexcept(&gate, es_noexcept_is_needed, &(es_noexcept_needs){.analysis = audit->analysis});
    es_results judged = es_gate_findings(&gate);
    if (audit->options->since && !add_history(audit, &gate, &judged, err))
        return ES_STATUS_NOT_DONE;
    es_results shown = es_results_narrow(audit->arena, &judged, &audit->paths);
    es_budget_judge(audit, &judged, &shown);
    bool has_failed = es_results_count_new(&shown, ES_ERROR) ||
                      (audit->options->is_strict && es_results_count_new(&shown, ES_WARNING));

    if (audit->options->format != ES_FORMAT_TEXT) {
        es_publish(audit, &shown);
    } else {
        print_text(audit, &file, &gate, &shown, has_failed);
    }
    return has_failed ? ES_STATUS_FAILED : ES_STATUS_FINE;
}
