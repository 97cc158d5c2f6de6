/* esaudit hook run: what the hook calls. It is `check --staged` or, with --update, an update of the staged baseline. */
#include "audit/scan.h"
#include "base/file.h"
#include "commands.h"
#include "git/index.h"
#include "publish.h"

enum { MOST_NAMES = 10, MOST_LATE_PASSES = 4 };

static const char slow_notice[] = "esaudit: still auditing; what is parsed now is cached for the next commit\n";

static es_exit_status judge(es_session *session, es_error *err)
{
    return session->options->request.stages_rows ? es_command_update(session, err) : es_command_check(session, err);
}

/* A terminal shows progress from the start, but a log stays silent until a unit is done, so a log gets a notice. */
static es_exit_status judge_without_budget(es_session *session, es_error *err)
{
    es_wait_notice notice;

    es_wait_notice_start(&notice, es_is_terminal(stderr) ? NULL : slow_notice);
    es_exit_status status = judge(session, err);
    es_wait_notice_stop(&notice);
    return status;
}

/* ---- With a budget ---- */

static int judge_in_child(void *context, es_deadline *deadline, es_error *err)
{
    es_session *session = context;

    session->deadline = deadline;
    session->progress = es_progress_start(session->log); /* stderr is no longer the terminal */
    es_exit_status status = judge(session, err);
    /* The compiler's errors belong in the document, and only this process has them. */
    if (status == ES_STATUS_NOT_DONE)
        es_publish_failure(session, err);
    es_session_close(session);
    return (int)status;
}

/* The background job. Files may change while they are parsed, and later commits leave their parsing to this job, so it
 * audits the repository's index again until nothing is left to parse. Some units are never cached, hence the limit. */
static void fill_cache(void *context)
{
    const es_session *first = context;
    bool has_parsed = true;

    es_git_use_index(first->arena, NULL);
    for (int pass = 0; has_parsed && pass < MOST_LATE_PASSES; pass++) {
        es_arena arena = {0};
        es_session session = es_session_make(&arena, first->options);
        es_error ignored;

        if (es_session_open(&session, &ignored))
            es_audit_scan(&session.audit, &ignored);
        has_parsed = session.audit.extraction.parsed_count > session.audit.extraction.lost.count;
        es_session_close(&session);
        es_arena_free(&arena);
    }
}

static const char *sequel_of(es_timing timing)
{
    switch (timing) {
    case ES_LATE_GOING_ON:
        return "The parsing goes on in the background, for the next commit.";
    case ES_LATE_BEHIND_JOB:
        return "An earlier commit's parsing still goes on in the background, and takes these files next.";
    case ES_IN_TIME:
    case ES_LATE_ENDED:
        break;
    }
    return "Without a cache to write to, the work cannot go on in the background.";
}

static void print_leftover(es_session *session, const es_strings *staged, es_timing timing)
{
    const es_options *options = session->options;
    es_printer *log = &session->log;

    es_print_line(log,
                  "esaudit: the budget of %u s ran out, so this commit is not checked%s. Left to CI:", options->budget,
                  options->request.stages_rows ? " and no rows are recorded" : "");
    for (uint32_t i = 0; i < staged->count && i < MOST_NAMES; i++)
        es_print_line(log, "  %s", staged->items[i]);
    if (staged->count > MOST_NAMES)
        es_print_line(log, "  and %u more", staged->count - MOST_NAMES);
    es_print_line(log, "%s", sequel_of(timing));
    es_print_line(log, "To check now: %s",
                  es_options_suggest(session->arena, options, "check", &session->options->request.operands));
}

static es_exit_status judge_within_budget(es_session *session, es_options *options, es_error *err)
{
    const char *cache = es_path_join(session->arena, session->audit.project.root, ".esaudit");
    bool has_cache = !options->request.no_cache && es_file_make_folders(cache, err);
    es_timed_work work = {.seconds = options->budget,
                          .lock = has_cache ? es_path_join(session->arena, cache, "background.lock") : NULL,
                          .slow_notice = slow_notice,
                          .run = judge_in_child,
                          .run_late = fill_cache,
                          .context = session};
    es_timed_outcome outcome;
    es_strings staged = {0};

    if (!es_git_staged_names(&session->audit.git, "ACDMT", &staged, err))
        return ES_STATUS_NOT_DONE;
    /* Pin the text of the staged files: the user may edit them again while the background job runs. */
    session->audit.project.overlay = es_git_pin(&session->audit.git, session->audit.project.overlay, &staged);
    if (!es_deadline_run(&work, &outcome, err))
        return ES_STATUS_NOT_DONE;
    if (outcome.timing != ES_IN_TIME) {
        print_leftover(session, &staged, outcome.timing);
        return ES_STATUS_FINE;
    }
    options->format = ES_FORMAT_TEXT; /* the child has printed the one document */
    return (es_exit_status)outcome.status;
}

/* ---- What to audit ---- */

/* Adapts to the pre-commit framework when it runs outside a commit: it then sets PRE_COMMIT, and git has not set
 * GIT_INDEX_FILE. Nobody is waiting, so there is no budget. The framework normally stashes unstaged edits; if some
 * remain, as with --all-files, it wants the work tree audited. */
static bool suit_framework(es_session *session, es_options *options, es_error *err)
{
    bool has_edits;
    es_git git;

    if (!getenv("PRE_COMMIT") || getenv("GIT_INDEX_FILE"))
        return true;
    if (!es_git_open(session->arena, ".", &git, err) || !es_git_has_unstaged_edits(&git, &has_edits, err))
        return false;
    options->budget = 0;
    if (has_edits)
        options->request.is_staged = options->request.stages_rows = false;
    return true;
}

es_exit_status es_command_hook_run(es_session *session, es_error *err)
{
    es_options *options = session->options;

    options->request.is_staged = true;
    if (!suit_framework(session, options, err) || !es_session_open(session, err))
        return ES_STATUS_NOT_DONE;
    return options->budget ? judge_within_budget(session, options, err) : judge_without_budget(session, err);
}
