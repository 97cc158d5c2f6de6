/* Picks the command, runs it, and reports what kept it from finishing. */
#include "base/spelling.h"
#include "base/stack.h"
#include "commands.h"
#include "progress.h"
#include "publish.h"
#include "recall.h"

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
        es_options_describe(stream, chosen->name);
    es_options_describe(stream, NULL);
    fputs("\nExit status: 0 fine, 1 the audit failed, 2 the audit could not be done.\n", stream);
}

/* `*out` stays NULL when no command was named. */
static bool find_command(es_arena *arena, const char *name, const es_subcommand **out, es_error *err)
{
    es_strings names = {0};

    if (!name)
        return true;
    for (size_t i = 0; i < es_subcommand_count; i++) {
        ES_PUSH(arena, &names, es_subcommands[i].name);
        if (strcmp(name, es_subcommands[i].name) == 0) {
            *out = &es_subcommands[i];
            return true;
        }
    }
    const char *nearest = es_nearest_spelling(name, names.items, names.count);
    if (nearest)
        return es_error_set(err, "unknown command \"%s\"; did you mean %s?", name, nearest);
    return es_error_set(err, "unknown command \"%s\"; `esaudit --help` lists the commands", name);
}

static es_printer make_printer(es_arena *arena, FILE *stream, es_when color)
{
    const char *no_color = getenv("NO_COLOR");
    bool suits = es_is_terminal(stream) && !(no_color && *no_color);

    return (es_printer){
        .arena = arena, .stream = stream, .has_color = color == ES_WHEN_ALWAYS || (color == ES_WHEN_AUTO && suits)};
}

static es_exit_status give_up(es_audit *audit, const es_error *err)
{
    es_print(&audit->log, ES_BOLD, "esaudit: ");
    es_print(&audit->log, ES_RED, "error: ");
    /* A path in the message may hold a newline, and what follows must not pass for a line of its own. */
    size_t length = strcspn(err->message, "\n");
    es_print_line(&audit->log, "%.*s", (int)length, err->message);
    es_print_block(&audit->log, "  | ", err->message + length + (err->message[length] != '\0'));
    es_results results = {.problems = audit->results.problems};
    ES_PUSH(audit->arena, &results.problems, (es_problem){.message = err->message});
    es_publish(audit, &results);
    return ES_STATUS_NOT_DONE;
}

static es_exit_status dispatch(es_arena *arena, int argc, char **argv)
{
    es_options options;
    es_error err;
    const es_subcommand *chosen = NULL;
    bool is_valid =
        es_options_parse(arena, argc, argv, &options, &err) && find_command(arena, options.command, &chosen, &err);
    es_audit audit = {.arena = arena,
                      .options = &options,
                      .operands = options.operands,
                      .out = make_printer(arena, stdout, options.color),
                      .log = make_printer(arena, stderr, options.color)};

    if (!is_valid)
        return give_up(&audit, &err);
    if (options.wants_version) {
        printf("esaudit %s (analysis %d)\n", ES_VERSION, ES_ANALYSIS_REVISION);
        return ES_STATUS_FINE;
    }
    if (options.wants_help || !chosen) {
        print_help(options.wants_help ? stdout : stderr, chosen);
        return options.wants_help ? ES_STATUS_FINE : ES_STATUS_NOT_DONE;
    }
    bool opens_itself = chosen->run == es_command_hook || chosen->run == es_command_merge;
    es_exit_status status = ES_STATUS_NOT_DONE;
    if (opens_itself || es_audit_open(&audit, &err))
        status = chosen->run == es_command_check ? es_recall_check(&audit, argv, &err) : chosen->run(&audit, &err);
    if (status == ES_STATUS_NOT_DONE)
        give_up(&audit, &err);
    es_audit_close(&audit);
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
