#include "audit/git_hook.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/shell.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIGNATURE "# Written by `esaudit hook install`; `esaudit hook uninstall` undoes it.\n"
#define EARLIER_NAME "pre-commit.before-esaudit"
#define ATTRIBUTE " merge=esaudit\n"

/* A dangling link counts. */
static bool is_taken(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0;
}

static const char *text_of(es_arena *arena, const char *path)
{
    es_error ignored;
    char *text;

    return es_file_read(arena, path, &text, NULL, &ignored) ? text : "";
}

static bool move(const char *from, const char *to, es_error *err)
{
    return rename(from, to) == 0 || es_error_set(err, "cannot move %s to %s: %s", from, to, strerror(errno));
}

const char *es_git_hook_shown(const es_git_hook *hook, const char *path)
{
    return es_path_relative(hook->project->working, path);
}

bool es_git_hook_find(es_arena *arena, const es_project *project, es_git_hook *out, es_error *err)
{
    const char *hooks;
    const char *attributes;
    es_git git;

    if (!es_git_open(arena, project->root, &git, err) ||
        !es_git_line(&git, ES_GIT_WORDS("rev-parse", "--git-path", "hooks"), &hooks, err) ||
        !es_git_line(&git, ES_GIT_WORDS("rev-parse", "--git-path", "info/attributes"), &attributes, err))
        return false;
    hooks = es_path_join(arena, git.top, hooks);
    *out = (es_git_hook){.project = project,
                         .arena = arena,
                         .git = git,
                         .script = es_path_join(arena, hooks, "pre-commit"),
                         .earlier = es_path_join(arena, hooks, EARLIER_NAME),
                         .attributes = es_path_join(arena, git.top, attributes)};

    /* The pre-commit framework moves a hook that it finds to this name, and calls it there. */
    const char *legacy = es_path_join(arena, hooks, "pre-commit.legacy");
    if (strstr(text_of(arena, legacy), SIGNATURE))
        out->script = legacy;
    out->has_earlier = is_taken(out->earlier);
    out->is_installed = strstr(text_of(arena, out->script), SIGNATURE) != NULL;
    return !es_file_exists(hooks) || es_file_is_folder(hooks) ||
           es_error_set(err, "git looks for hooks in %s, which is no folder; see core.hooksPath", hooks);
}

/* ---- The script ---- */

const char *es_git_hook_program(const es_git_hook *hook, const char *program)
{
    const char *working = hook->project->working;

    if (strchr(program, '/'))
        return es_path_join(hook->arena, working, program);
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        size_t length = strcspn(rest, ":");
        const char *folder = es_path_join(hook->arena, working, es_arena_strndup(hook->arena, rest, length));
        const char *path = es_path_join(hook->arena, folder, program);

        if (access(path, X_OK) == 0 && !es_file_is_folder(path))
            return path;
        rest += length + (rest[length] == ':');
    }
    return program;
}

const char *es_git_hook_from_top(const es_git_hook *hook, const char *path)
{
    path = es_path_join(hook->arena, hook->project->working, path);
    return strcmp(path, hook->git.top) == 0 ? "." : es_path_relative(hook->git.top, path);
}

/* Hook managers share one script among all hooks and go by $0, so a shell script is run under its old name. */
static const char *call_of_earlier(const es_git_hook *hook)
{
    static const char *const shells[] = {"/sh", "/env sh", "/bash", "/env bash", "/dash"};
    const char *text = text_of(hook->arena, hook->earlier);
    const char *first = es_arena_strndup(hook->arena, text, strcspn(text, "\n"));

    for (size_t i = 0; i < ES_COUNT(shells); i++)
        if (strncmp(first, "#!", 2) == 0 && es_has_suffix(first, shells[i]) && !strstr(text, "BASH_SOURCE"))
            return es_arena_printf(hook->arena, "%s -c '. \"$0.before-esaudit\"' \"$hooks/pre-commit\"", first + 2);
    return "\"$hooks/" EARLIER_NAME "\"";
}

static bool write_script(const es_git_hook *hook, const char *command, es_error *err)
{
    const char *text = es_arena_printf(
        hook->arena,
        "#!/bin/sh\n" SIGNATURE "hooks=$(dirname \"$0\")\n"
        "if [ -x \"$hooks/" EARLIER_NAME "\" ]; then\n"
        "    %s \"$@\" || exit\n"
        "fi\n"
        "# Another branch, or another repository with these hooks, may not be audited.\n"
        "[ -n \"$(git ls-files -- %s)\" ] || exit 0\n"
        "exec %s\n",
        call_of_earlier(hook), es_shell_quote(hook->arena, es_git_hook_from_top(hook, hook->project->config)), command);

    return es_file_replace(hook->script, text, strlen(text), err) &&
           (chmod(hook->script, 0755) == 0 ||
            es_error_set(err, "cannot make %s executable: %s", hook->script, strerror(errno)));
}

static bool install_script(es_git_hook *hook, const char *command, es_error *err)
{
    bool displaces = !hook->is_installed && is_taken(hook->script);
    es_error ignored;

    if (displaces && hook->has_earlier)
        return es_error_set(err, "both %s and %s exist; join them or remove one, then install again",
                            es_git_hook_shown(hook, hook->script), es_git_hook_shown(hook, hook->earlier));
    if (displaces && !move(hook->script, hook->earlier, err))
        return false;
    hook->has_earlier |= displaces;
    if (write_script(hook, command, err))
        return true;
    if (displaces)
        move(hook->earlier, hook->script, &ignored);
    return false;
}

/* ---- The merge driver ---- */

/* Replaces our line among the attributes; an empty `line` removes it. */
static bool set_attribute(const es_git_hook *hook, const char *line, es_error *err)
{
    es_buffer text = {0};
    es_blob old;

    if (!es_tree_read(NULL, hook->arena, hook->attributes, &old, err))
        return false;
    for (const char *rest = old.text; rest && *rest;) {
        size_t length = strcspn(rest, "\n");
        const char *kept = es_arena_printf(hook->arena, "%.*s\n", (int)length, rest);

        if (!es_has_suffix(kept, ATTRIBUTE))
            es_buffer_puts(&text, kept);
        rest += length + (rest[length] == '\n');
    }
    es_buffer_puts(&text, line);
    const char *whole = es_buffer_finish(&text, hook->arena);
    if (!*whole)
        return !old.text || unlink(hook->attributes) == 0 ||
               es_error_set(err, "cannot remove %s: %s", hook->attributes, strerror(errno));
    return es_file_replace(hook->attributes, whole, strlen(whole), err);
}

/* A pattern in C quotes; `?` stands in for what would need escaping twice. */
static const char *attribute_line(const es_git_hook *hook, const char *baseline)
{
    char *name = es_arena_strdup(hook->arena, es_git_hook_from_top(hook, baseline));
    bool is_folder = es_has_suffix(baseline, "/") || es_file_is_folder(baseline);

    for (char *at = name; (at = strpbrk(at, "\"\\*[\n"));)
        *at = '?';
    return es_arena_printf(hook->arena, "\"/%s%s\"" ATTRIBUTE, name, is_folder ? "/**/*.tsv" : "");
}

/* When git cannot run a driver, it reports a conflict but writes no markers. So the driver tests for esaudit first. */
static bool install_driver(const es_git_hook *hook, const char *program, const char *baseline, es_error *err)
{
    program = es_shell_quote(hook->arena, program);
    const char *driver =
        es_arena_printf(hook->arena, "if [ -x %s ]; then %s merge %%O %%A %%B %%P; else git merge-file %%A %%O %%B; fi",
                        program, program);

    return es_git_run(&hook->git, ES_GIT_WORDS("config", "--local", "merge.esaudit.driver", driver), NULL, NULL, err) &&
           set_attribute(hook, attribute_line(hook, baseline), err);
}

/* ---- The actions ---- */

bool es_git_hook_install(es_git_hook *hook, const char *program, const char *command, const char *baseline,
                         es_error *err)
{
    return install_script(hook, command, err) && install_driver(hook, program, baseline, err);
}

bool es_git_hook_remove(const es_git_hook *hook, es_error *err)
{
    if (es_git_setting(&hook->git, "merge.esaudit.driver") &&
        !es_git_run(&hook->git, ES_GIT_WORDS("config", "--local", "--remove-section", "merge.esaudit"), NULL, NULL,
                    err))
        return false;
    if (!set_attribute(hook, "", err))
        return false;
    if (!hook->is_installed)
        return true;
    if (hook->has_earlier)
        return move(hook->earlier, hook->script, err);
    return unlink(hook->script) == 0 || es_error_set(err, "cannot remove %s: %s", hook->script, strerror(errno));
}
