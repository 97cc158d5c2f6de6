#include "session.h"

#include "output/text/text.h"

static es_printer make_printer(es_arena *arena, FILE *stream, es_when color)
{
    const char *no_color = getenv("NO_COLOR");
    bool suits = es_is_terminal(stream) && !(no_color && *no_color);

    return (es_printer){
        .arena = arena, .stream = stream, .has_color = color == ES_WHEN_ALWAYS || (color == ES_WHEN_AUTO && suits)};
}

es_session es_session_make(es_arena *arena, es_options *options)
{
    es_printer log = make_printer(arena, stderr, options->color);

    return (es_session){.arena = arena,
                        .options = options,
                        .out = make_printer(arena, stdout, options->color),
                        .log = log,
                        .progress = es_progress_start(log)};
}

void es_session_warn(es_session *session, const char *message)
{
    es_print(&session->log, ES_BOLD, "esaudit: ");
    es_print(&session->log, ES_MAGENTA, "warning: ");
    es_print_line(&session->log, "%s", message);
}

static void on_warning(void *context, const char *message)
{
    es_session_warn(context, message);
}

static void on_problem(void *context, const es_problem *problem)
{
    es_text_problem(&((es_session *)context)->log, problem);
}

static void on_parsed(void *context, uint32_t done, uint32_t total, es_name file)
{
    es_progress_parsed(&((es_session *)context)->progress, done, total, file);
}

static void on_analysing(void *context)
{
    es_progress_stage(&((es_session *)context)->progress, "Deriving the levels");
}

static bool on_finished(void *context, es_error *err)
{
    es_session *session = context;
    bool is_in_time = es_deadline_meet(session->deadline, err);

    es_progress_finish(&session->progress);
    return is_in_time;
}

bool es_session_open(es_session *session, es_error *err)
{
    const es_options *options = session->options;
    const es_strings *files = options->request.has_flags ? &options->request.operands : &(es_strings){0};
    es_audit *audit = &session->audit;

    *audit = (es_audit){.arena = session->arena,
                        .request = options->request,
                        .observer = {on_warning, on_problem, on_parsed, on_analysing, on_finished, session}};
    audit->request.init_command = es_options_suggest(session->arena, options, "init", files);
    if (!es_audit_open(audit, err))
        return false;
    session->out.root = session->log.root = audit->project.root;
    session->out.working = session->log.working = audit->project.working;
    session->out.tree = session->log.tree = audit->tree;
    return true;
}

static void print_statistics(const es_audit *audit)
{
    const char *wanted = getenv("ESAUDIT_STATISTICS");
    es_summary_cache_counts counts =
        audit->summaries ? es_summary_cache_count(audit->summaries) : (es_summary_cache_counts){0};
    es_help help = audit->analysis ? es_analysis_help(audit->analysis) : (es_help){0};

    if (!wanted || !*wanted)
        return;
    fprintf(stderr, "esaudit: units: %u parsed, %u cached\n", audit->extraction.parsed_count,
            audit->extraction.cached_count);
    if (audit->extraction.patched_count)
        fprintf(stderr, "esaudit: edits: patched into %u units\n", audit->extraction.patched_count);
    if (audit->extraction.shared_count)
        fprintf(stderr, "esaudit: headers: shared by %u units\n", audit->extraction.shared_count);
    if (audit->extraction.precompiled_count)
        fprintf(stderr, "esaudit: preambles: used by %u units\n", audit->extraction.precompiled_count);
    if (audit->summaries)
        fprintf(stderr, "esaudit: summaries: %u derived, %u reused\n", counts.derived, counts.reused);
    if (help.processes)
        fprintf(stderr, "esaudit: helpers: %u started, %u summaries taken from them\n", help.processes, help.summaries);
}

void es_session_close(es_session *session)
{
    print_statistics(&session->audit);
    es_audit_close(&session->audit);
}

bool es_session_take_target(es_session *session, const char **out, es_error *err)
{
    const es_options *options = session->options;

    *out = options->request.operands.count ? options->request.operands.items[0] : NULL;
    if (!*out)
        return es_error_set(err, "`%s` needs a function: NAME or FILE:LINE", options->command);
    if (options->request.operands.count > 1 && !options->request.has_flags)
        return es_error_set(err, "`%s` takes one function, but \"%s\" follows it; quote a name that has spaces",
                            options->command, options->request.operands.items[1]);
    session->audit.request.operands = es_operands_after_first(options);
    return true;
}
