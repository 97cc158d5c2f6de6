/* esaudit hook: picks the action, and does `run`, which is what the hook calls. */
#include "hook.h"

#include "commands.h"
#include "git/index.h"
#include "progress.h"
#include "record.h"

#include <signal.h>
#include <unistd.h>

enum { DEFAULT_BUDGET_SECONDS = 10, MOST_NAMES = 10 };

/* A signal handler can reach nothing else. */
static const char *volatile farewell;

/* Workers end with their parent, each parsed file is in the cache already, and nothing else has been written yet. */
static void run_out_of_time(int number)
{
    ssize_t written = write(STDERR_FILENO, farewell, strlen(farewell));

    (void)number;
    (void)written;
    _exit(ES_STATUS_FINE);
}

static const char *describe_leftover(es_audit *audit, unsigned seconds, const es_strings *staged)
{
    char *text = NULL;
    size_t size = 0;
    es_printer note = {.arena = audit->arena, .stream = open_memstream(&text, &size)};

    if (!note.stream)
        return "esaudit: out of time; this commit is left to CI\n";
    fputs(es_is_terminal(stderr) ? "\r\033[K" : "", note.stream);
    es_print_line(&note, "esaudit: the budget of %u s ran out, so this commit is not checked%s. Left to CI:", seconds,
                  audit->options->stages_rows ? " and no rows are recorded" : "");
    for (uint32_t i = 0; i < staged->count && i < MOST_NAMES; i++)
        es_print_line(&note, "  %s", staged->items[i]);
    if (staged->count > MOST_NAMES)
        es_print_line(&note, "  and %u more", staged->count - MOST_NAMES);
    es_print_line(&note, "What was parsed stays in the cache. To finish now: %s",
                  es_options_suggest(audit->arena, audit->options, "check", &audit->operands));
    fclose(note.stream);
    const char *kept = es_arena_strdup(audit->arena, text);
    free(text);
    return kept;
}

static bool start_clock(es_audit *audit, es_error *err)
{
    unsigned seconds = audit->options->has_budget ? audit->options->budget : DEFAULT_BUDGET_SECONDS;
    es_strings staged = {0};

    if (!es_git_staged_names(&audit->git, "ACDMT", &staged, err))
        return false;
    farewell = describe_leftover(audit, seconds, &staged);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = run_out_of_time}, NULL);
    alarm(seconds);
    return true;
}

void es_hook_stop_clock(void)
{
    if (farewell)
        alarm(0);
}

static es_exit_status run(es_audit *audit, es_error *err)
{
    es_baseline_file file;

    if (!es_audit_open(audit, err) || !es_record_locate(audit, &file, err) || !start_clock(audit, err))
        return ES_STATUS_NOT_DONE;
    es_exit_status status = audit->options->stages_rows ? es_command_update(audit, err) : es_command_check(audit, err);
    es_hook_stop_clock();
    if (status == ES_STATUS_FAILED && audit->options->format == ES_FORMAT_TEXT) {
        es_print_line(&audit->out, "After an update, stage the baseline and commit again:");
        es_print(&audit->out, ES_BOLD, "  git add %s", es_shell_quote(audit->arena, file.name));
        es_print_newline(&audit->out);
    }
    return status;
}

es_exit_status es_command_hook(es_audit *audit, es_error *err)
{
    const char *action = audit->operands.count ? audit->operands.items[0] : "";
    bool is_alone = audit->operands.count == 1 || audit->options->has_flags;
    es_options *staged = es_arena_copy(audit->arena, audit->options, sizeof *staged);
    bool ok;

    audit->operands = (es_strings){0};
    for (uint32_t i = 1; i < staged->operands.count; i++)
        ES_PUSH(audit->arena, &audit->operands, staged->operands.items[i]);
    if (is_alone && strcmp(action, "run") == 0) {
        staged->is_staged = true;
        audit->options = staged;
        return run(audit, err);
    }
    if (is_alone && strcmp(action, "install") == 0)
        ok = es_audit_open(audit, err) && es_hook_install(audit, err);
    else if (is_alone && strcmp(action, "uninstall") == 0)
        ok = es_hook_uninstall(audit, err);
    else
        ok = es_error_set(err, "`hook` takes one of: install, uninstall, run");
    return ok ? ES_STATUS_FINE : ES_STATUS_NOT_DONE;
}
