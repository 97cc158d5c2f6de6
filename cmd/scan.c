/* esaudit scan: every level and finding. Of the baseline it takes only the reviews. */
#include "audit/scan.h"
#include "audit/coverage.h"
#include "commands.h"
#include "output/text/findings.h"
#include "output/text/text.h"
#include "publish.h"

static void print_text(es_printer *out, const es_results *results)
{
    const char *tally = es_text_tally(out, results);

    es_text_root_causes(out, results);
    ES_EACH(function, &results->functions)
        es_text_function(out, function);
    es_text_findings(out, &results->findings, ES_DETAIL_ALL);
    es_text_summary(out, results);
    if (*tally)
        es_print_line(out, "Findings: %s", tally);
}

es_exit_status es_command_scan(es_session *session, es_error *err)
{
    if (!es_audit_scan(&session->audit, err) || !es_coverage_verify_paths(&session->audit, NULL, err))
        return ES_STATUS_NOT_DONE;
    es_results shown = es_scan_results(&session->audit);
    if (es_is_for_ci(session->options->format))
        es_scan_add_defects(&session->audit, &shown);
    if (session->options->format == ES_FORMAT_TEXT)
        print_text(&session->out, &shown);
    else
        es_publish(session, &shown);
    return ES_STATUS_FINE;
}
