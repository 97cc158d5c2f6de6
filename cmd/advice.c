#include "advice.h"

#include "output/text/findings.h"

static void suggest(es_audit *audit, const char *purpose, const char *command)
{
    es_print_line(&audit->out, "%s", purpose);
    es_print(&audit->out, ES_BOLD, "  %s", command);
    es_print_newline(&audit->out);
}

/* What is staged is checked against the staged baseline. */
static const char *writing(es_audit *audit, const es_baseline_file *file, const char *words, const es_strings *paths)
{
    const char *command = es_options_suggest(audit->arena, audit->options, words, paths);

    return audit->options->is_staged
               ? es_arena_printf(audit->arena, "%s && git add %s", command, es_shell_quote(audit->arena, file->name))
               : command;
}

static const char *about(es_audit *audit, const char *command, const es_result *function)
{
    es_location at = function->definition->at;
    const char *place = es_arena_printf(audit->arena, "%s:%u", es_printer_path(&audit->out, at.file), at.line);

    return es_arena_printf(audit->arena, "%s %s", command, es_shell_quote(audit->arena, place));
}

void es_advise(es_audit *audit, const es_baseline_file *file, const es_gate *gate, const es_findings *objections)
{
    const es_strings *files = audit->options->has_flags ? &audit->operands : &(es_strings){0};
    const char *accepting = writing(audit, file, "update --allow-weaker --reason 'WHY'", &audit->operands);
    const es_finding *lead = es_findings_lead(audit->arena, objections);

    if (!lead) {
        suggest(audit, "Nothing got weaker. To record the changes:", writing(audit, file, "update", &audit->operands));
        return;
    }
    if (!lead->function) {
        suggest(audit, "If the build leaves them out on purpose, record that:", accepting);
        return;
    }
    const es_assessment *assessment = es_gate_assessment(gate, lead->function);

    if (gate->baseline->revision && gate->baseline->revision < gate->options.revision)
        es_print_line(&audit->out,
                      "An earlier esaudit wrote the baseline, so some of this may not be due to the edit.");
    if (assessment->is_unexcused && !assessment->is_new_none) {
        const char *words =
            es_arena_printf(audit->arena, "%s --level %s --reason 'WHY'", about(audit, "review", lead->function),
                            es_level_name(assessment->lineage.row->level));

        suggest(audit, "If the review still holds:", writing(audit, file, words, files));
    } else {
        suggest(audit, "To see why:",
                es_options_suggest(audit->arena, audit->options, about(audit, "explain", lead->function), files));
    }
    suggest(audit, "Fix the code or, to accept it as it is:", accepting);
}

void es_advise_since(es_audit *audit)
{
    es_options whole = *audit->options;
    const char *words =
        es_arena_printf(audit->arena, "report -o change.html --since %s", es_shell_quote(audit->arena, whole.since));

    whole.is_staged = false;
    es_print_line(&audit->out, "The baseline matches the code; it is the change since %s that does not pass.",
                  whole.since);
    suggest(audit, "Undo it, or have a second person approve it from this report:",
            es_options_suggest(audit->arena, &whole, words, &audit->operands));
}
