#include "git/git.h"

#include "base/buffer.h"
#include "base/file.h"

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

/* Each answer is "ID TYPE SIZE\nCONTENT\n". */
bool es_git_read_objects(const es_git *git, const es_strings *objects, es_blob *blobs, es_error *err)
{
    es_buffer request = {0};
    es_git_output reply;

    if (!objects->count)
        return true;
    ES_EACH(object, objects)
        es_buffer_printf(&request, "%s\n", *object);
    bool ok = es_git_run(git, ES_GIT_WORDS("cat-file", "--batch"),
                         &(es_blob){.text = request.bytes, .size = request.size}, &reply, err);
    es_buffer_free(&request);
    if (!ok)
        return false;
    char *at = reply.text;
    for (uint32_t i = 0; i < objects->count; i++) {
        const char *type = at + strcspn(at, " ");
        size_t size = strncmp(type, " blob ", 6) == 0 ? strtoull(type + 6, &at, 10) : SIZE_MAX;

        if (size == SIZE_MAX || size + 2 > (size_t)(reply.text + reply.size - at))
            return es_error_set(err, "git cannot read %s (object %s)", blobs[i].path, objects->items[i]);
        blobs[i].text = at + 1;
        blobs[i].size = size;
        at[size + 1] = '\0';
        at += size + 2;
    }
    return true;
}

/* ---- The files of a commit ---- */

enum { MOST_LINKS = 8, OBJECT_AT = sizeof "100644 blob " - 1 };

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

    for (int links = 0; links < MOST_LINKS; links++) {
        const char *name = es_path_relative(git.top, es_path_join(arena, git.top, path));
        es_strings entries = {0};
        es_strings objects = {0};

        if (*name == '/' || is_in_submodule(arena, git.top, es_path_join(arena, git.top, name)))
            return es_tree_read(NULL, arena, path, out, err);
        if (!es_git_records(&git, ES_GIT_WORDS("ls-tree", "-z", from->commit, "--", name), &entries, err))
            return false;
        out->text = NULL;
        if (!entries.count || !strstr(entries.items[0], " blob "))
            return true;
        ES_PUSH(arena, &objects, object_of(arena, entries.items[0]));
        if (!es_git_read_objects(&git, &objects, out, err))
            return false;
        if (strncmp(entries.items[0], "120000", 6) != 0)
            return true;
        path = es_path_join(arena, es_path_folder(arena, path), out->text);
    }
    return es_error_set(err, "cannot read %s at %s: too many symbolic links", path, from->commit);
}

static bool read_folder(void *context, es_arena *arena, const char *path, const char *suffix, es_blobs *out,
                        es_error *err)
{
    const revision *from = context;
    es_git git = {arena, from->git.top};
    const char *name = strcmp(path, git.top) == 0 ? "." : es_path_relative(git.top, path);
    uint32_t first = out->count;
    es_strings entries = {0};
    es_strings objects = {0};

    if (*name == '/')
        return es_tree_read_folder(NULL, arena, path, suffix, out, err);
    name = es_arena_printf(arena, "%s/", name);
    if (!es_git_records(&git, ES_GIT_WORDS("ls-tree", "-r", "-z", from->commit, "--", name), &entries, err))
        return false;
    ES_EACH(entry, &entries) {
        if (strncmp(*entry, "100", 3) != 0 || !es_has_suffix(*entry, suffix))
            continue;
        ES_PUSH(arena, &objects, object_of(arena, *entry));
        ES_PUSH(arena, out, (es_blob){.path = es_path_join(arena, git.top, *entry + strcspn(*entry, "\t") + 1)});
    }
    return !objects.count || es_git_read_objects(&git, &objects, out->items + first, err);
}

const es_tree *es_git_tree(const es_git *git, const char *commit)
{
    revision from = {*git, commit};
    es_tree tree = {read_file, read_folder, es_arena_copy(git->arena, &from, sizeof from)};

    return es_arena_copy(git->arena, &tree, sizeof tree);
}
