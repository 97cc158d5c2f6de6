/* esaudit dump: the IR and the summary of each body behind a function. */
#include "ir/dump.h"
#include "commands.h"
#include "record.h"
#include "output/json/json.h"
#include "output/text/text.h"

static const char *ir_of(es_audit *audit, const es_function *body)
{
    es_buffer text = {0};

    es_ir_dump_linked(&audit->extraction.program, body, &text);
    return es_buffer_finish(&text, audit->arena);
}

static const char *summary_of(es_audit *audit, const es_function *body)
{
    es_buffer text = {0};

    es_analysis_dump(audit->analysis, body, &text);
    return es_buffer_finish(&text, audit->arena);
}

static void print_json(es_audit *audit, const es_results *named)
{
    es_json json = es_json_begin(stdout, named);

    es_json_open(&json, "bodies", '[');
    ES_EACH(function, &named->functions) {
        ES_EACH(body, &function->bodies) {
            es_json_open(&json, NULL, '{');
            es_json_text(&json, "id", function->definition->id);
            es_json_text(&json, "file", function->definition->at.file);
            es_json_text(&json, "ir", ir_of(audit, *body));
            es_json_text(&json, "summary", summary_of(audit, *body));
            es_json_close(&json, '}');
        }
    }
    es_json_close(&json, ']');
    es_json_end(&json);
}

static void print_text(es_audit *audit, const es_results *named)
{
    ES_EACH(function, &named->functions) {
        es_text_function(&audit->out, function);
        ES_EACH(body, &function->bodies) {
            es_print_block(&audit->out, "", ir_of(audit, *body));
            es_print_block(&audit->out, "", summary_of(audit, *body));
        }
    }
}

es_exit_status es_command_dump(es_audit *audit, es_error *err)
{
    es_results named;

    if (!es_record_run_query(audit, &named, err))
        return ES_STATUS_NOT_DONE;
    if (audit->options->format == ES_FORMAT_JSON)
        print_json(audit, &named);
    else
        print_text(audit, &named);
    return ES_STATUS_FINE;
}
