/* esaudit explain: the evidence behind one function's level. */
#include "output/text/explain.h"
#include "audit/scan.h"
#include "commands.h"
#include "output/json/json.h"

es_exit_status es_command_explain(es_session *session, es_error *err)
{
    const char *target;
    es_results named;

    if (!es_session_take_target(session, &target, err) || !es_audit_scan_query(&session->audit, target, &named, err))
        return ES_STATUS_NOT_DONE;
    if (session->options->format == ES_FORMAT_JSON) {
        es_json json = es_json_begin(stdout, &named);

        es_json_end(&json);
        return ES_STATUS_FINE;
    }
    ES_EACH(function, &named.functions) {
        if (function != named.functions.items)
            es_print_newline(&session->out);
        es_explain(&session->out, function, &named.findings);
    }
    return ES_STATUS_FINE;
}
