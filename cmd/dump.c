/* esaudit dump: the IR and the summary of each body behind a function. */
#include "ir/dump.h"
#include "audit/scan.h"
#include "commands.h"
#include "output/json/json.h"
#include "output/text/text.h"

static const char *ir_of(es_session *session, const es_function *body)
{
    es_buffer text = {0};

    es_ir_dump_linked(&session->audit.extraction.program, body, &text);
    return es_buffer_finish(&text, session->arena);
}

static const char *summary_of(es_session *session, const es_function *body)
{
    es_buffer text = {0};

    es_analysis_dump(session->audit.analysis, body, &text);
    return es_buffer_finish(&text, session->arena);
}

static void print_json(es_session *session, const es_results *named)
{
    es_json json = es_json_begin(stdout, named);

    es_json_open(&json, "bodies", '[');
    ES_EACH(function, &named->functions) {
        ES_EACH(body, &function->bodies) {
            es_json_open(&json, NULL, '{');
            es_json_text(&json, "id", function->definition->id);
            es_json_text(&json, "file", function->definition->at.file);
            es_json_text(&json, "ir", ir_of(session, *body));
            es_json_text(&json, "summary", summary_of(session, *body));
            es_json_close(&json, '}');
        }
    }
    es_json_close(&json, ']');
    es_json_end(&json);
}

static void print_text(es_session *session, const es_results *named)
{
    ES_EACH(function, &named->functions) {
        es_text_function(&session->out, function);
        ES_EACH(body, &function->bodies) {
            es_print_block(&session->out, "", ir_of(session, *body));
            es_print_block(&session->out, "", summary_of(session, *body));
        }
    }
}

es_exit_status es_command_dump(es_session *session, es_error *err)
{
    const char *target;
    es_results named;

    if (!es_session_take_target(session, &target, err) || !es_audit_scan_query(&session->audit, target, &named, err))
        return ES_STATUS_NOT_DONE;
    if (session->options->format == ES_FORMAT_JSON)
        print_json(session, &named);
    else
        print_text(session, &named);
    return ES_STATUS_FINE;
}
