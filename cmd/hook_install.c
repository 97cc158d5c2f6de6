/* esaudit hook install|uninstall: the pre-commit script and the merge driver. Both lie where all the work trees of a
 * repository share them, and name the project from the top of whichever one they run in. */
#include "base/buffer.h"
#include "base/file.h"
#include "hook.h"
#include "record.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIGNATURE "# Written by `esaudit hook install`; `esaudit hook uninstall` undoes it.\n"
#define EARLIER_NAME "pre-commit.before-esaudit"
#define ATTRIBUTE " merge=esaudit\n"

typedef struct site {
    es_audit *audit;
    es_arena *arena;
    es_git git;
    const char *hook;    /* where our script is, or will be */
    const char *earlier; /* where the hook that was there is kept */
    const char *attributes;
    bool is_installed;
} site;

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

static const char *shown(const site *s, const char *path)
{
    return es_path_relative(s->audit->project.working, path);
}

static bool find_site(es_audit *audit, site *out, es_error *err)
{
    es_arena *arena = audit->arena;
    const char *hooks;
    const char *attributes;
    es_git git;

    if (!es_git_open(arena, audit->project.root, &git, err) ||
        !es_git_line(&git, ES_GIT_WORDS("rev-parse", "--git-path", "hooks"), &hooks, err) ||
        !es_git_line(&git, ES_GIT_WORDS("rev-parse", "--git-path", "info/attributes"), &attributes, err))
        return false;
    hooks = es_path_join(arena, git.top, hooks);
    *out = (site){.audit = audit,
                  .arena = arena,
                  .git = git,
                  .hook = es_path_join(arena, hooks, "pre-commit"),
                  .earlier = es_path_join(arena, hooks, EARLIER_NAME),
                  .attributes = es_path_join(arena, git.top, attributes)};

    /* The pre-commit framework moves a hook that it finds to this name, and calls it there. */
    const char *legacy = es_path_join(arena, hooks, "pre-commit.legacy");
    if (strstr(text_of(arena, legacy), SIGNATURE))
        out->hook = legacy;
    out->is_installed = strstr(text_of(arena, out->hook), SIGNATURE) != NULL;
    return !es_file_exists(hooks) || es_file_is_folder(hooks) ||
           es_error_set(err, "git looks for hooks in %s, which is no folder; see core.hooksPath", hooks);
}

/* ---- The script ---- */

/* By its full path: an editor that commits may have another PATH. */
static const char *program_of(const site *s)
{
    const char *program = s->audit->options->program;
    const char *working = s->audit->project.working;

    if (strchr(program, '/'))
        return es_path_join(s->arena, working, program);
    for (const char *rest = getenv("PATH"); rest && *rest;) {
        size_t length = strcspn(rest, ":");
        const char *folder = es_path_join(s->arena, working, es_arena_strndup(s->arena, rest, length));
        const char *path = es_path_join(s->arena, folder, program);

        if (access(path, X_OK) == 0 && !es_file_is_folder(path))
            return path;
        rest += length + (rest[length] == ':');
    }
    return program;
}

static const char *from_top(const site *s, const char *path)
{
    path = es_path_join(s->arena, s->audit->project.working, path);
    return strcmp(path, s->git.top) == 0 ? "." : es_path_relative(s->git.top, path);
}

/* Hook managers share one script among all hooks and go by $0, so a shell script is run under its old name. */
static const char *call_of_earlier(const site *s)
{
    static const char *const shells[] = {"/sh", "/env sh", "/bash", "/env bash", "/dash"};
    const char *text = text_of(s->arena, s->earlier);
    const char *first = es_arena_strndup(s->arena, text, strcspn(text, "\n"));

    for (size_t i = 0; i < ES_COUNT(shells); i++)
        if (strncmp(first, "#!", 2) == 0 && es_has_suffix(first, shells[i]) && !strstr(text, "BASH_SOURCE"))
            return es_arena_printf(s->arena, "%s -c '. \"$0.before-esaudit\"' \"$hooks/pre-commit\"", first + 2);
    return "\"$hooks/" EARLIER_NAME "\"";
}

static const char *call_of_esaudit(const site *s)
{
    es_options options = *s->audit->options;
    const char *config = from_top(s, s->audit->project.config);
    es_strings files = {0};
    es_buffer words = {0};

    options.is_staged = false;
    options.program = program_of(s);
    options.config = strcmp(config, ES_CONFIG_NAME) == 0 ? NULL : config;
    options.database = options.database ? from_top(s, options.database) : NULL;
    ES_EACH(file, &s->audit->operands)
        ES_PUSH(s->arena, &files, from_top(s, *file));
    es_buffer_puts(&words, "hook run");
    ES_EACH(word, &options.other_words)
        es_buffer_printf(&words, " %s", es_shell_quote(s->arena, *word));
    return es_options_suggest(s->arena, &options, es_buffer_finish(&words, s->arena), &files);
}

static bool write_script(const site *s, es_error *err)
{
    const char *text = es_arena_printf(
        s->arena,
        "#!/bin/sh\n" SIGNATURE "hooks=$(dirname \"$0\")\n"
        "if [ -x \"$hooks/" EARLIER_NAME "\" ]; then\n"
        "    %s \"$@\" || exit\n"
        "fi\n"
        "# Another branch, or another repository with these hooks, may not be audited.\n"
        "[ -n \"$(git ls-files -- %s)\" ] || exit 0\n"
        "exec %s\n",
        call_of_earlier(s), es_shell_quote(s->arena, from_top(s, s->audit->project.config)), call_of_esaudit(s));

    return es_file_replace(s->hook, text, strlen(text), err) &&
           (chmod(s->hook, 0755) == 0 || es_error_set(err, "cannot make %s executable: %s", s->hook, strerror(errno)));
}

static bool install_script(const site *s, es_error *err)
{
    bool displaces = !s->is_installed && is_taken(s->hook);
    es_error ignored;

    if (displaces && is_taken(s->earlier))
        return es_error_set(err, "both %s and %s exist; join them or remove one, then install again", shown(s, s->hook),
                            shown(s, s->earlier));
    if (displaces && !move(s->hook, s->earlier, err))
        return false;
    if (write_script(s, err))
        return true;
    if (displaces)
        move(s->earlier, s->hook, &ignored);
    return false;
}

/* ---- The merge driver ---- */

/* Replaces our line among the attributes; an empty `line` removes it. */
static bool set_attribute(const site *s, const char *line, es_error *err)
{
    es_buffer text = {0};
    es_blob old;

    if (!es_tree_read(NULL, s->arena, s->attributes, &old, err))
        return false;
    for (const char *rest = old.text; rest && *rest;) {
        size_t length = strcspn(rest, "\n");
        const char *kept = es_arena_printf(s->arena, "%.*s\n", (int)length, rest);

        if (!es_has_suffix(kept, ATTRIBUTE))
            es_buffer_puts(&text, kept);
        rest += length + (rest[length] == '\n');
    }
    es_buffer_puts(&text, line);
    const char *whole = es_buffer_finish(&text, s->arena);
    if (!*whole)
        return !old.text || unlink(s->attributes) == 0 ||
               es_error_set(err, "cannot remove %s: %s", s->attributes, strerror(errno));
    return es_file_replace(s->attributes, whole, strlen(whole), err);
}

/* A pattern in C quotes; `?` stands in for what would need escaping twice. */
static const char *attribute_line(const site *s, const es_baseline_file *file)
{
    char *name = es_arena_strdup(s->arena, from_top(s, file->path));
    bool is_folder = es_has_suffix(file->path, "/") || es_file_is_folder(file->path);

    for (char *at = name; (at = strpbrk(at, "\"\\*[\n"));)
        *at = '?';
    return es_arena_printf(s->arena, "\"/%s%s\"" ATTRIBUTE, name, is_folder ? "/**/*.tsv" : "");
}

/* git takes a driver that cannot be run for a conflict, and leaves no markers. */
static bool install_driver(const site *s, const es_baseline_file *file, es_error *err)
{
    const char *program = es_shell_quote(s->arena, program_of(s));
    const char *driver = es_arena_printf(
        s->arena, "if [ -x %s ]; then %s merge %%O %%A %%B %%P; else git merge-file %%A %%O %%B; fi", program, program);

    return es_git_run(&s->git, ES_GIT_WORDS("config", "--local", "merge.esaudit.driver", driver), NULL, NULL, err) &&
           set_attribute(s, attribute_line(s, file), err);
}

/* ---- The actions ---- */

/* The script gets every other option. */
static bool check_options(const es_options *options, es_error *err)
{
    if (options->facts.count)
        return es_error_set(
            err, "--facts holds one state of the sources, and a hook meets another at each commit; install without it");
    if (options->no_cache && options->budget)
        return es_error_set(err, "with --no-cache, a commit that outruns --budget leaves nothing for the next one, so "
                                 "none would be checked; give one of them");
    return true;
}

bool es_hook_install(es_audit *audit, es_error *err)
{
    es_baseline_file file;
    site s = {0};

    if (!check_options(audit->options, err) || !find_site(audit, &s, err))
        return false;
    if (!audit->project.config)
        return es_error_set(err, "there is no " ES_CONFIG_NAME " here; run `esaudit init` first");
    if (*from_top(&s, audit->project.config) == '/')
        return es_error_set(err, "%s lies outside the work tree, so it cannot be staged", audit->project.config);
    if (!es_record_locate(audit, &file, err) || !install_script(&s, err) || !install_driver(&s, &file, err))
        return false;
    es_print_line(&audit->out, "Installed %s: it %s.", shown(&s, s.hook),
                  audit->options->stages_rows
                      ? "records and stages the rows of each commit, unless something got weaker"
                      : "checks each commit against the baseline");
    if (is_taken(s.earlier))
        es_print_line(&audit->out, "The hook that was there runs first, from %s.", shown(&s, s.earlier));
    es_print_line(&audit->out, "git now merges %s row by row.", file.name);
    return true;
}

bool es_hook_uninstall(es_audit *audit, es_error *err)
{
    site s = {0};

    if (!es_project_find(audit->arena, audit->options->config, &audit->project, err) || !find_site(audit, &s, err))
        return false;
    if (es_git_setting(&s.git, "merge.esaudit.driver") &&
        !es_git_run(&s.git, ES_GIT_WORDS("config", "--local", "--remove-section", "merge.esaudit"), NULL, NULL, err))
        return false;
    if (!set_attribute(&s, "", err))
        return false;
    if (!s.is_installed) {
        es_print_line(&audit->out, "There is no hook of esaudit at %s.", shown(&s, s.hook));
        return true;
    }
    bool restores = is_taken(s.earlier);
    if (restores && !move(s.earlier, s.hook, err))
        return false;
    if (!restores && unlink(s.hook) != 0)
        return es_error_set(err, "cannot remove %s: %s", s.hook, strerror(errno));
    es_print_line(&audit->out, "Removed the hook and the merge driver%s.",
                  restores ? ", and put the earlier hook back" : "");
    return true;
}
