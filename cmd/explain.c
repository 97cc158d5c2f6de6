/* esaudit explain: the evidence behind one function's level. */
#include "output/text/explain.h"
#include "commands.h"
#include "record.h"
#include "output/json/json.h"

es_exit_status es_command_explain(es_audit *audit, es_error *err)
{
    es_results named;

    if (!es_record_run_query(audit, &named, err))
        return ES_STATUS_NOT_DONE;
    if (audit->options->format == ES_FORMAT_JSON) {
        es_json json = es_json_begin(stdout, &named);

        es_json_end(&json);
        return ES_STATUS_FINE;
    }
    ES_EACH(function, &named.functions) {
        if (function != named.functions.items)
            es_print_newline(&audit->out);
        es_explain(&audit->out, function, &named.findings);
    }
    return ES_STATUS_FINE;
}
