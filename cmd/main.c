/* Picks the command, runs it, and reports what kept it from finishing. */
#include "base/spelling.h"
#include "base/stack.h"
#include "commands.h"
#include "publish.h"

#include <errno.h>
#include <signal.h>

typedef struct invocation {
    int argc;
    char **argv;
    es_exit_status status;
} invocation;

static void print_help(FILE *stream, const es_subcommand *chosen)
{
    if (chosen) {
        fprintf(stream, "Usage: esaudit %s%s%s [OPTION...] [-- FLAGS...]\n\n%s\n", chosen->name,
                *chosen->usage ? " " : "", chosen->usage, chosen->summary);
    } else {
        fputs("Usage: esaudit COMMAND [OPTION...] [-- FLAGS...]\n\n"
              "Derives the exception-safety level of every C++ function: NoThrow, Strong, Basic or None.\n\n"
              "Commands (`esaudit COMMAND --help` says more):\n",
              stream);
        for (size_t i = 0; i < es_subcommand_count; i++)
            fprintf(stream, "  %-8s %s\n", es_subcommands[i].name, es_subcommands[i].summary);
    }
    fputs("\nOptions:\n", stream);
    if (chosen)
        es_options_describe(stream, chosen->id);
    es_options_describe(stream, 0);
    fputs("\nExit status: 0 fine, 1 the audit failed, 2 the audit could not be done.\n", stream);
}

static bool refuse_command(es_arena *arena, const char *name, es_error *err)
{
    es_strings names = {0};

    for (size_t i = 0; i < es_subcommand_count; i++)
        ES_PUSH(arena, &names, es_subcommands[i].name);
    const char *nearest = es_nearest_spelling(name, names.items, names.count);
    if (nearest)
        return es_error_set(err, "unknown command \"%s\"; did you mean %s?", name, nearest);
    return es_error_set(err, "unknown command \"%s\"; `esaudit --help` lists the commands", name);
}

static es_exit_status give_up(es_session *session, const es_error *err)
{
    es_print(&session->log, ES_BOLD, "esaudit: ");
    es_print(&session->log, ES_RED, "error: ");
    /* A path in the message may hold a newline, and what follows must not pass for a line of its own. */
    size_t length = strcspn(err->message, "\n");
    es_print_line(&session->log, "%.*s", (int)length, err->message);
    es_print_block(&session->log, "  | ", err->message + length + (err->message[length] != '\0'));
    es_publish_failure(session, err);
    return ES_STATUS_NOT_DONE;
}

static es_exit_status run_command(es_session *session, es_command_id command, es_error *err)
{
    if (!(command & (ES_COMMAND_HOOK | ES_COMMAND_MERGE)) && !es_session_open(session, err))
        return ES_STATUS_NOT_DONE;
    switch (command) {
    case ES_COMMAND_SCAN:
        return es_command_scan(session, err);
    case ES_COMMAND_EXPLAIN:
        return es_command_explain(session, err);
    case ES_COMMAND_INIT:
        return es_command_init(session, err);
    case ES_COMMAND_CHECK:
        return es_recall_check(session, err);
    case ES_COMMAND_UPDATE:
        return es_command_update(session, err);
    case ES_COMMAND_REVIEW:
        return es_command_review(session, err);
    case ES_COMMAND_REPORT:
        return es_command_report(session, err);
    case ES_COMMAND_RULES:
        return es_command_rules(session, err);
    case ES_COMMAND_HOOK:
        return es_command_hook(session, err);
    case ES_COMMAND_MERGE:
        return es_command_merge(session, err);
    case ES_COMMAND_EXTRACT:
        return es_command_extract(session, err);
    case ES_COMMAND_DUMP:
        return es_command_dump(session, err);
    }
    abort();
}

static es_exit_status dispatch(es_arena *arena, int argc, char **argv)
{
    es_options options;
    es_error err;
    bool is_valid = es_options_parse(arena, argc, argv, &options, &err) &&
                    (!options.command || options.subcommand || refuse_command(arena, options.command, &err));
    es_session session = es_session_make(arena, &options);

    if (!is_valid)
        return give_up(&session, &err);
    if (options.wants_version) {
        printf("esaudit %s (analysis %d)\n", ES_VERSION, ES_ANALYSIS_REVISION);
        return ES_STATUS_FINE;
    }
    if (options.wants_help || !options.subcommand) {
        print_help(options.wants_help ? stdout : stderr, options.subcommand);
        return options.wants_help ? ES_STATUS_FINE : ES_STATUS_NOT_DONE;
    }
    es_exit_status status = run_command(&session, options.subcommand->id, &err);
    if (status == ES_STATUS_NOT_DONE)
        give_up(&session, &err);
    es_session_close(&session);
    return status;
}

static void run(void *context)
{
    invocation *call = context;
    es_arena arena = {0};

    call->status = dispatch(&arena, call->argc, call->argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "esaudit: error: cannot write the output: %s\n", strerror(errno));
        call->status = ES_STATUS_NOT_DONE;
    }
    es_arena_free(&arena);
}

int main(int argc, char **argv)
{
    invocation call = {.argc = argc, .argv = argv};

    /* A limit on file size then fails the write, which is reported, and leaves no temporary file. */
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    es_run_on_large_stack(run, &call);
    return (int)call.status;
}
