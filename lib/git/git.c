#include "git/git.h"

#include "base/file.h"
#include "base/limits.h"
#include "git/checkout.h"

bool es_git_open(es_arena *arena, const char *folder, es_git *out, es_error *err)
{
    /* A hook in a linked work tree gets GIT_DIR, and git then takes the folder that it starts in for the top. */
    es_git git = {arena, getenv("GIT_DIR") ? "." : folder};

    if (!es_git_line(&git, ES_GIT_WORDS("rev-parse", "--show-toplevel"), &git.top, err))
        return es_error_wrap(err, "cannot find the git work tree of %s", folder);
    *out = git;
    return true;
}

bool es_git_resolve(const es_git *git, const char *revision, const char **id, es_error *err)
{
    const char *commit = es_arena_printf(git->arena, "%s^{commit}", revision);

    return (*revision != '-' && es_git_line(git, ES_GIT_WORDS("rev-parse", "--verify", "--quiet", commit), id, err)) ||
           es_error_set(err, "git knows no commit \"%s\"; a shallow clone may need to fetch it", revision);
}

const char *es_git_setting(const es_git *git, const char *key)
{
    const char *value;
    es_error unset;

    return es_git_line(git, ES_GIT_WORDS("config", "--get", key), &value, &unset) && *value ? value : NULL;
}

/* ---- The files of a commit ---- */

enum { OBJECT_AT = sizeof "100644 blob " - 1 };

typedef struct revision {
    es_git git;
    const char *commit;
} revision;

/* An entry is "MODE TYPE ID\tPATH". */
static const char *object_of(es_arena *arena, const char *entry)
{
    return es_arena_strndup(arena, entry + OBJECT_AT, strcspn(entry + OBJECT_AT, "\t"));
}

static bool is_in_submodule(es_arena *arena, const char *top, const char *path)
{
    for (path = es_path_folder(arena, path); strlen(path) > strlen(top); path = es_path_folder(arena, path))
        if (es_file_exists(es_path_join(arena, path, ".git")))
            return true;
    return false;
}

static bool read_file(void *context, es_arena *arena, const char *path, es_blob *out, es_error *err)
{
    const revision *from = context;
    es_git git = {arena, from->git.top};

    for (int links = 0; links < ES_MOST_GIT_LINKS; links++) {
        const char *name = es_path_relative(git.top, es_path_join(arena, git.top, path));
        es_strings entries = {0};
        es_git_output target;

        if (*name == '/' || is_in_submodule(arena, git.top, es_path_join(arena, git.top, name)))
            return es_tree_read(NULL, arena, path, out, err);
        if (!es_git_records(&git, ES_GIT_WORDS("ls-tree", "-z", from->commit, "--", name), &entries, err))
            return false;
        out->text = NULL;
        if (!entries.count || !strstr(entries.items[0], " blob "))
            return true;
        if (!es_has_prefix(entries.items[0], "120000")) {
            es_blobs files = {0};

            if (!es_git_check_out(&git, from->commit, &entries, &files, err))
                return false;
            out->text = files.items[0].text;
            out->size = files.items[0].size;
            return true;
        }
        if (!es_git_run(&git, ES_GIT_WORDS("cat-file", "blob", object_of(arena, entries.items[0])), NULL, &target, err))
            return false;
        path = es_path_join(arena, es_path_folder(arena, path), target.text);
    }
    return es_error_set(err, "cannot read %s at %s: too many symbolic links", path, from->commit);
}

static bool read_folder(void *context, es_arena *arena, const char *path, const char *suffix, es_blobs *out,
                        es_error *err)
{
    const revision *from = context;
    es_git git = {arena, from->git.top};
    const char *name = strcmp(path, git.top) == 0 ? "." : es_path_relative(git.top, path);
    es_strings entries = {0};
    es_strings wanted = {0};

    if (*name == '/')
        return es_tree_read_folder(NULL, arena, path, suffix, out, err);
    name = es_arena_printf(arena, "%s/", name);
    if (!es_git_records(&git, ES_GIT_WORDS("ls-tree", "-r", "-z", from->commit, "--", name), &entries, err))
        return false;
    ES_EACH(entry, &entries)
        if (es_has_prefix(*entry, "100") && es_has_suffix(*entry, suffix))
            ES_PUSH(arena, &wanted, *entry);
    return es_git_check_out(&git, from->commit, &wanted, out, err);
}

const es_tree *es_git_tree(const es_git *git, const char *commit)
{
    revision from = {*git, commit};
    es_tree tree = {read_file, read_folder, es_arena_copy(git->arena, &from, sizeof from)};

    return es_arena_copy(git->arena, &tree, sizeof tree);
}
