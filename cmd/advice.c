#include "advice.h"

#include "output/text/findings.h"

static void suggest(es_session *session, const char *purpose, const char *command)
{
    es_print_line(&session->out, "%s", purpose);
    es_print(&session->out, ES_BOLD, "  %s", command);
    es_print_newline(&session->out);
}

/* A command that writes the baseline. --staged reads the baseline from the index, so it must be added there too. */
static const char *writing(es_session *session, const es_baseline_file *file, const char *words,
                           const es_strings *paths)
{
    const char *command = es_options_suggest(session->arena, session->options, words, paths);

    return session->options->request.is_staged ? es_arena_printf(session->arena, "%s && git add %s", command,
                                                                 es_shell_quote(session->arena, file->name))
                                               : command;
}

static const char *about(es_session *session, const char *command, const es_result *function)
{
    es_location at = function->definition->at;
    const char *place = es_arena_printf(session->arena, "%s:%u", es_printer_path(&session->out, at.file), at.line);

    return es_arena_printf(session->arena, "%s %s", command, es_shell_quote(session->arena, place));
}

static void advise_on_promise(es_session *session, const es_baseline_file *file, const es_finding *unmet,
                              const es_strings *files)
{
    const es_result *function = unmet->function;

    es_print_line(&session->out, "A requirement is not debt: the baseline cannot record it, even with --allow-weaker.");
    if (!function)
        return;
    suggest(session, "To see why:",
            es_options_suggest(session->arena, session->options, about(session, "explain", function), files));
    if (!function->assumed || function->review)
        return;
    const char *words =
        es_arena_printf(session->arena, "%s --level %s --reason 'WHY'", about(session, "review", function), unmet->key);

    suggest(session, "If it has that level, add the rules that this proposes, or record a review:",
            writing(session, file, words, files));
}

void es_advise(es_session *session, const es_baseline_file *file, const es_gate *gate, const es_update *update)
{
    const es_strings *files =
        session->options->request.has_flags ? &session->options->request.operands : &(es_strings){0};
    const char *accepting =
        writing(session, file, "update --allow-weaker --reason 'WHY'", &session->options->request.operands);
    const es_finding *lead = es_findings_lead(session->arena, &update->objections);

    if (update->unmet.count) {
        advise_on_promise(session, file, update->unmet.items, files);
        return;
    }
    if (!lead) {
        suggest(session, "Nothing got weaker. To record the changes:",
                writing(session, file, "update", &session->options->request.operands));
        return;
    }
    if (!lead->function) {
        suggest(session, "If the build leaves them out on purpose, record that:", accepting);
        return;
    }
    const es_assessment *assessment = es_gate_assessment(gate, lead->function);

    if (gate->baseline->revision && gate->baseline->revision < gate->options.revision)
        es_print_line(&session->out,
                      "An earlier esaudit wrote the baseline, so some of this may not be due to the edit.");
    if (assessment->is_unexcused && !assessment->is_new_none) {
        const char *words =
            es_arena_printf(session->arena, "%s --level %s --reason 'WHY'", about(session, "review", lead->function),
                            es_level_name(assessment->lineage.row->level));

        suggest(session, "If the review still holds:", writing(session, file, words, files));
    } else {
        suggest(session, "To see why:",
                es_options_suggest(session->arena, session->options, about(session, "explain", lead->function), files));
    }
    suggest(session, "Fix the code or, to accept it as it is:", accepting);
}

void es_advise_since(es_session *session)
{
    es_options whole = *session->options;
    const char *words = es_arena_printf(session->arena, "report -o change.html --since %s",
                                        es_shell_quote(session->arena, whole.since));

    whole.request.is_staged = false;
    es_print_line(&session->out, "The baseline matches the code; it is the change since %s that does not pass.",
                  whole.since);
    suggest(session, "Undo it, or have a second person approve it from this report:",
            es_options_suggest(session->arena, &whole, words, &session->options->request.operands));
}
