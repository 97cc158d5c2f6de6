/* esaudit hook: picks the action, and does `install` and `uninstall`. */
#include "audit/baseline_file.h"
#include "audit/git_hook.h"
#include "commands.h"

/* The command that the script runs. */
static const char *call_of_esaudit(const es_session *session, const es_git_hook *hook)
{
    es_options options = *session->options;
    const char *config = es_git_hook_from_top(hook, hook->project->config);
    es_strings files = {0};
    es_buffer words = {0};

    options.request.is_staged = false;
    options.program = es_git_hook_program(hook, options.program);
    options.request.config = strcmp(config, ES_CONFIG_NAME) == 0 ? NULL : config;
    options.request.database = options.request.database ? es_git_hook_from_top(hook, options.request.database) : NULL;
    ES_EACH(file, &options.request.operands)
        ES_PUSH(hook->arena, &files, es_git_hook_from_top(hook, *file));
    es_buffer_puts(&words, "hook run");
    ES_EACH(word, &options.other_words)
        es_buffer_printf(&words, " %s", es_shell_quote(hook->arena, *word));
    return es_options_suggest(hook->arena, &options, es_buffer_finish(&words, hook->arena), &files);
}

/* The script gets every other option. */
static bool check_options(const es_options *options, es_error *err)
{
    if (options->request.has_flags && !options->request.operands.count)
        return es_error_set(err, "with `-- FLAGS`, name the source files before the `--`; the hook of a header-only "
                                 "library needs no flags, since `init` has stored them");
    if (options->request.facts.count)
        return es_error_set(
            err, "--facts holds one state of the sources, and a hook meets another at each commit; install without it");
    if (options->request.no_cache && options->budget)
        return es_error_set(err, "with --no-cache, a commit that outruns --budget leaves nothing for the next one, so "
                                 "none would be checked; give one of them");
    return true;
}

static bool install(es_session *session, es_error *err)
{
    es_audit *audit = &session->audit;
    const es_options *options = session->options;
    const char *config = audit->project.config;
    es_baseline_file file;
    es_git_hook hook;

    if (!check_options(options, err) || !es_git_hook_find(session->arena, &audit->project, &hook, err))
        return false;
    if (!config)
        return es_error_set(err, "there is no " ES_CONFIG_NAME " here; run `esaudit init` first");
    if (*es_git_hook_from_top(&hook, config) == '/')
        return es_error_set(err, "%s lies outside the work tree, so it cannot be staged", config);
    if (!es_baseline_file_locate(audit, &file, err) ||
        !es_git_hook_install(&hook, es_git_hook_program(&hook, options->program), call_of_esaudit(session, &hook),
                             file.path, err))
        return false;
    es_print_line(&session->out, "Installed %s: it %s.", es_git_hook_shown(&hook, hook.script),
                  options->request.stages_rows
                      ? "records and stages the rows of each commit, unless something got weaker"
                      : "checks each commit against the baseline");
    if (hook.has_earlier)
        es_print_line(&session->out, "The hook that was there runs first, from %s.",
                      es_git_hook_shown(&hook, hook.earlier));
    es_print_line(&session->out, "git now merges %s row by row.", file.name);
    return true;
}

/* It loads no configuration, so it works while that is broken. */
static bool uninstall(es_session *session, es_error *err)
{
    es_project project;
    es_git_hook hook;

    if (!es_project_find(session->arena, session->options->request.config, &project, err) ||
        !es_git_hook_find(session->arena, &project, &hook, err) || !es_git_hook_remove(&hook, err))
        return false;
    if (hook.is_installed)
        es_print_line(&session->out, "Removed the hook and the merge driver%s.",
                      hook.has_earlier ? ", and put the earlier hook back" : "");
    else
        es_print_line(&session->out, "There is no hook of esaudit at %s.", es_git_hook_shown(&hook, hook.script));
    return true;
}

es_exit_status es_command_hook(es_session *session, es_error *err)
{
    es_strings *operands = &session->options->request.operands;
    const char *action = operands->count ? operands->items[0] : "";
    bool is_alone = operands->count == 1 || session->options->request.has_flags;
    bool ok;

    *operands = es_operands_after_first(session->options);
    if (is_alone && strcmp(action, "run") == 0)
        return es_command_hook_run(session, err);
    if (is_alone && strcmp(action, "install") == 0)
        ok = es_session_open(session, err) && install(session, err);
    else if (is_alone && strcmp(action, "uninstall") == 0)
        ok = uninstall(session, err);
    else
        ok = es_error_set(err, "`hook` takes one of: install, uninstall, run");
    return ok ? ES_STATUS_FINE : ES_STATUS_NOT_DONE;
}
