/* esaudit hook run: what the hook calls. It is `check --staged` or, with --update, an update of the staged baseline. */
#include "base/file.h"
#include "commands.h"
#include "deadline.h"
#include "git/index.h"
#include "hook.h"
#include "progress.h"
#include "publish.h"
#include "record.h"

enum { MOST_NAMES = 10, MOST_LATE_PASSES = 4 };

static const char slow_notice[] = "esaudit: still auditing; what is parsed now is cached for the next commit\n";

static es_exit_status judge(es_audit *audit, es_error *err)
{
    return audit->options->stages_rows ? es_command_update(audit, err) : es_command_check(audit, err);
}

/* A terminal shows the parsing from its start. A log hears of it only when a unit is done. */
static es_exit_status judge_without_budget(es_audit *audit, es_error *err)
{
    es_wait_notice notice;

    es_wait_notice_start(&notice, es_is_terminal(stderr) ? NULL : slow_notice);
    es_exit_status status = judge(audit, err);
    es_wait_notice_stop(&notice);
    return status;
}

/* ---- With a budget ---- */

static int judge_in_child(void *context, es_deadline *deadline, es_error *err)
{
    es_audit *audit = context;

    audit->deadline = deadline;
    es_exit_status status = judge(audit, err);
    if (status ==
        ES_STATUS_NOT_DONE) { /* the compiler's errors belong in the document, and only this process has them */
        es_results results = {.problems = audit->results.problems};

        ES_PUSH(audit->arena, &results.problems, (es_problem){.message = err->message});
        es_publish(audit, &results);
    }
    es_audit_close(audit);
    return (int)status;
}

/* The cache refuses a unit whose files changed during its parse, and commits that were made meanwhile have left their
 * work to this job. So it audits the repository's own index until nothing is left to parse. Some units are never
 * cached, hence the limit. */
static void fill_cache(void *context)
{
    const es_audit *first = context;
    bool has_parsed = true;

    es_git_use_index(first->arena, NULL);
    for (int pass = 0; has_parsed && pass < MOST_LATE_PASSES; pass++) {
        es_arena arena = {0};
        es_audit audit = {.arena = &arena,
                          .options = first->options,
                          .operands = first->operands,
                          .out = {.arena = &arena, .stream = stdout},
                          .log = {.arena = &arena, .stream = stderr}};
        es_error ignored;

        if (es_audit_open(&audit, &ignored))
            es_record_run(&audit, &ignored);
        has_parsed = audit.extraction.parsed_count > audit.extraction.lost.count;
        es_audit_close(&audit);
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

static void print_leftover(es_audit *audit, const es_strings *staged, es_timing timing)
{
    const es_options *options = audit->options;
    es_printer *log = &audit->log;

    es_print_line(log,
                  "esaudit: the budget of %u s ran out, so this commit is not checked%s. Left to CI:", options->budget,
                  options->stages_rows ? " and no rows are recorded" : "");
    for (uint32_t i = 0; i < staged->count && i < MOST_NAMES; i++)
        es_print_line(log, "  %s", staged->items[i]);
    if (staged->count > MOST_NAMES)
        es_print_line(log, "  and %u more", staged->count - MOST_NAMES);
    es_print_line(log, "%s", sequel_of(timing));
    es_print_line(log, "To check now: %s", es_options_suggest(audit->arena, options, "check", &audit->operands));
}

static es_exit_status judge_within_budget(es_audit *audit, es_options *options, es_error *err)
{
    const char *cache = es_path_join(audit->arena, audit->project.root, ".esaudit");
    bool has_cache = !options->no_cache && es_file_make_folders(cache, err);
    es_timed_work work = {.seconds = options->budget,
                          .lock = has_cache ? es_path_join(audit->arena, cache, "background.lock") : NULL,
                          .slow_notice = slow_notice,
                          .run = judge_in_child,
                          .run_late = fill_cache,
                          .context = audit};
    es_timed_outcome outcome;
    es_strings staged = {0};

    if (!es_git_staged_names(&audit->git, "ACDMT", &staged, err))
        return ES_STATUS_NOT_DONE;
    /* Once the commit has passed, its files are the likeliest to be edited again. */
    audit->project.overlay = es_git_pin(&audit->git, audit->project.overlay, &staged);
    if (!es_deadline_run(&work, &outcome, err))
        return ES_STATUS_NOT_DONE;
    if (outcome.timing != ES_IN_TIME) {
        print_leftover(audit, &staged, outcome.timing);
        return ES_STATUS_FINE;
    }
    options->format = ES_FORMAT_TEXT; /* the child has printed the one document */
    return (es_exit_status)outcome.status;
}

/* ---- What to audit ---- */

/* The pre-commit framework sets PRE_COMMIT, and git names the index to the hooks of a commit. Outside a commit, nobody
 * is kept waiting, so there is no budget. The framework puts unstaged edits aside unless it is to audit the work tree,
 * as with --all-files; it has no other way of telling a hook so. */
static bool suit_framework(es_audit *audit, es_options *options, es_error *err)
{
    bool has_edits;
    es_git git;

    if (!getenv("PRE_COMMIT") || getenv("GIT_INDEX_FILE"))
        return true;
    if (!es_git_open(audit->arena, ".", &git, err) || !es_git_has_unstaged_edits(&git, &has_edits, err))
        return false;
    options->budget = 0;
    if (has_edits)
        options->is_staged = options->stages_rows = false;
    return true;
}

es_exit_status es_hook_run(es_audit *audit, es_error *err)
{
    es_options *options = es_arena_copy(audit->arena, audit->options, sizeof *options);

    audit->options = options;
    options->is_staged = true;
    if (!suit_framework(audit, options, err) || !es_audit_open(audit, err))
        return ES_STATUS_NOT_DONE;
    return options->budget ? judge_within_budget(audit, options, err) : judge_without_budget(audit, err);
}
