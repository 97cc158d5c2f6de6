/* esaudit check: the code against the baseline, which it never writes. */
#include "baseline/findings.h"
#include "commands.h"
#include "publish.h"
#include "record.h"
#include "report/chains.h"
#include "report/text.h"

static void suggest(es_audit *audit, const char *purpose, const char *words, const es_strings *paths)
{
    es_print_line(&audit->out, "%s", purpose);
    es_print(&audit->out, ES_BOLD, "  %s", es_options_suggest(audit->arena, audit->options, words, paths));
    es_print_newline(&audit->out);
}

static void suggest_next_step(es_audit *audit, const es_gate *gate)
{
    static const es_strings no_paths;
    es_update update = es_update_plan(gate, &audit->paths, NULL);

    if (!update.objections.count) {
        suggest(audit, "Nothing got weaker. To record the changes:", "update", &audit->operands);
        return;
    }
    es_location at = update.objections.items[0].function->definition->at;
    const char *place = es_arena_printf(audit->arena, "%s:%u", es_printer_path(&audit->out, at.file), at.line);
    suggest(audit, "To see why:", es_arena_printf(audit->arena, "explain %s", es_shell_quote(audit->arena, place)),
            audit->options->has_flags ? &audit->operands : &no_paths);
    suggest(audit, "Fix the code or, to accept it as it is:", "update --allow-weaker --reason 'WHY'", &audit->operands);
}

static void print_text(es_audit *audit, const es_gate *gate, const es_results *shown, bool has_failed)
{
    const char *tally = es_text_tally(&audit->out, shown);

    es_text_findings(&audit->out, shown);
    es_text_summary(&audit->out, shown);
    es_print(&audit->out, has_failed ? ES_RED : ES_GREEN, "Check %s", has_failed ? "failed" : "passed");
    es_print_line(&audit->out, "%s%s.", *tally ? ": " : "", tally);
    if (has_failed)
        suggest_next_step(audit, gate);
}

es_exit_status es_command_check(es_audit *audit, es_error *err)
{
    es_baseline_file file;
    es_gate gate;

    if (!es_record_load(audit, &file, err) || !es_audit_run(audit, err) || !es_record_compare(audit, &file, &gate, err))
        return ES_STATUS_NOT_DONE;
    es_results judged = es_gate_findings(&gate);
    es_results shown = es_results_narrow(audit->arena, &judged, &audit->paths);
    bool has_failed = es_results_count_new(&shown, ES_ERROR) ||
                      (audit->options->is_strict && es_results_count_new(&shown, ES_WARNING));

    if (audit->options->format != ES_FORMAT_TEXT) {
        es_publish(audit, &shown);
    } else {
        print_text(audit, &gate, &shown, has_failed);
    }
    return has_failed ? ES_STATUS_FAILED : ES_STATUS_FINE;
}
