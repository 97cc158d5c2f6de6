/* esaudit check: the code against the baseline, which it never writes. */
#include "audit/check.h"
#include "advice.h"
#include "audit/budget.h"
#include "baseline/update.h"
#include "commands.h"
#include "output/text/findings.h"
#include "output/text/text.h"
#include "publish.h"

static void suggest_next_step(es_session *session, const es_baseline_file *file, const es_gate *gate)
{
    es_update update = es_update_plan(gate, &session->audit.paths, NULL);
    bool is_current = !(update.objections.count + update.unmet.count + update.added + update.changed + update.moved +
                        update.removed + update.listed) &&
                      update.baseline.revision == gate->baseline->revision;

    if (!is_current)
        es_advise(session, file, gate, &update);
    else if (session->options->since)
        es_advise_since(session);
}

static bool has_finding(const es_results *results, es_finding_kind kind)
{
    ES_EACH(finding, &results->findings) {
        if (finding->kind == kind)
            return true;
    }
    return false;
}

static void print_text(es_session *session, const es_baseline_file *file, const es_gate *gate, const es_results *shown,
                       bool has_failed)
{
    const char *tally = es_text_tally(&session->out, shown);

    es_text_findings(&session->out, &shown->findings, session->options->is_verbose ? ES_DETAIL_ALL : ES_DETAIL_SCREEN);
    es_text_summary(&session->out, shown);
    es_print(&session->out, has_failed ? ES_RED : ES_GREEN, "Check %s", has_failed ? "failed" : "passed");
    es_print_line(&session->out, "%s%s.", *tally ? ": " : "", tally);
    if (es_budget_is_only_error(shown))
        es_print_line(&session->out, "The error budget is spent: fix some of the warnings and the recorded debt.");
    else if (has_failed ||
             (gate->baseline->revision < gate->options.revision && has_finding(shown, ES_FINDING_REASSESSED)))
        suggest_next_step(session, file, gate);
}

es_exit_status es_command_check(es_session *session, es_error *err)
{
    es_check_outcome done;

    if (!es_audit_check(&session->audit, session->options->since, session->options->is_strict, &done, err))
        return ES_STATUS_NOT_DONE;
    if (session->options->format == ES_FORMAT_TEXT)
        print_text(session, &done.file, &done.gate, &done.shown, done.has_failed);
    else
        es_publish(session, &done.shown);
    return done.has_failed ? ES_STATUS_FAILED : ES_STATUS_FINE;
}
