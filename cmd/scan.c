/* esaudit scan: every level and finding, without a baseline. */
#include "commands.h"
#include "report/chains.h"
#include "report/json.h"
#include "report/text.h"

static void print_text(es_printer *out, const es_results *results)
{
    const char *tally = es_text_tally(out, results);

    ES_EACH(function, &results->functions)
        es_text_function(out, function);
    es_text_root_causes(out, results);
    es_text_findings(out, results);
    es_text_summary(out, results);
    if (*tally)
        es_print_line(out, "Findings: %s", tally);
}

es_exit_status es_command_scan(es_audit *audit, es_error *err)
{
    if (!es_audit_run(audit, err) || !es_audit_verify_paths(audit, NULL, err))
        return ES_STATUS_NOT_DONE;
    es_results shown = es_results_narrow(audit->arena, &audit->results, &audit->paths);
    if (audit->options->format == ES_FORMAT_JSON) {
        es_json json = es_json_begin(stdout, &shown);

        es_json_end(&json);
    } else {
        print_text(&audit->out, &shown);
    }
    return ES_STATUS_FINE;
}
