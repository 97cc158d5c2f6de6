#include "git/index.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/name.h"
#include "git/checkout.h"

#include <ctype.h>
#include <stdio.h>
#include <sys/stat.h>

/* ---- Reading ---- */

/* Maps the name of each file that may differ from the index to its record, ":MODE MODE ID ID STATUS". */
static bool find_touched(const es_git *git, es_map *out, es_error *err)
{
    es_strings records = {0};

    if (!es_git_records(git, ES_GIT_WORDS("diff-files", "--raw", "-z", "--no-renames", "--ignore-submodules=all"),
                        &records, err))
        return false;
    for (uint32_t i = 0; i + 1 < records.count; i += 2) {
        if (es_has_suffix(records.items[i], "U"))
            return es_error_set(err, "%s has an unresolved merge conflict; resolve it and `git add` it",
                                records.items[i + 1]);
        es_map_put(git->arena, out, es_intern(records.items[i + 1]), records.items[i]);
    }
    return true;
}

/* By git's test: there is no NUL near the start. */
static bool is_text(const char *path)
{
    char start[8000];
    struct stat status;
    FILE *file = lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;

    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return !memchr(start, '\0', size);
}

/* A clean filter may drop text, and `ident` does, so git can take a file for unchanged that a checkout would write
 * otherwise. Adds the names of such text files as keys. LFS drops nothing, and its smudge filter may go to a server.
 * An answer of check-attr is "NAME\0ATTRIBUTE\0VALUE\0". */
static bool find_rewritten(const es_git *git, const es_strings *entries, es_map *out, es_error *err)
{
    es_strings names = {0};
    es_git_output reply;

    ES_EACH(entry, entries)
        ES_PUSH(git->arena, &names, es_git_entry_name(*entry));
    es_blob input = es_git_join_records(git->arena, &names);
    if (!es_git_run(git, ES_GIT_WORDS("check-attr", "--all", "-z", "--stdin"), &input, &reply, err))
        return false;
    for (const char *name = reply.text; name < reply.text + reply.size;) {
        const char *attribute = name + strlen(name) + 1;
        const char *value = attribute + strlen(attribute) + 1;
        bool rewrites =
            strcmp(attribute, "ident") == 0 || (strcmp(attribute, "filter") == 0 && strcmp(value, "lfs") != 0);

        if (rewrites && strcmp(value, "unset") != 0 && is_text(es_path_join(git->arena, git->top, name)))
            es_map_put(git->arena, out, es_intern(name), name);
        name = value + strlen(value) + 1;
    }
    return true;
}

static bool is_on_disk(const es_blob *file)
{
    es_arena scratch = {0};
    es_error ignored;
    es_blob disk;
    bool is_same = es_tree_read(NULL, &scratch, file->path, &disk, &ignored) && disk.text && disk.size == file->size &&
                   memcmp(disk.text, file->text, disk.size) == 0;

    es_arena_free(&scratch);
    return is_same;
}

/* An entry is "TAG MODE ID STAGE\tNAME". git does not compare a file that is marked assume-unchanged (a tag in lower
 * case) or skip-worktree (S). */
static bool add_tracked(const es_git *git, es_overlay *out, es_error *err)
{
    enum { MODE_AT = 2 };
    es_arena *arena = git->arena;
    es_strings entries = {0};
    es_strings doubtful = {0};
    es_blobs files = {0};
    es_map touched = {0};
    es_map rewritten = {0};

    if (!find_touched(git, &touched, err) ||
        !es_git_records(git, ES_GIT_WORDS("ls-files", "--stage", "-v", "-z"), &entries, err) ||
        !find_rewritten(git, &entries, &rewritten, err))
        return false;
    ES_EACH(at, &entries) {
        const char *entry = *at;
        es_name name = es_intern(es_git_entry_name(entry));
        const char *record = es_map_get(&touched, name);
        bool is_unwatched = islower((unsigned char)*entry) || *entry == 'S' || es_map_get(&rewritten, name);

        if ((!record && !is_unwatched) || strncmp(entry + MODE_AT, "100", 3) != 0)
            continue;
        es_blob file = {.path = es_path_join(arena, git->top, name)};
        if (record && es_has_suffix(record, "A")) /* git add --intent-to-add */
            es_overlay_add(arena, out, file);
        else if (record || es_file_exists(file.path))
            ES_PUSH(arena, &doubtful, entry + MODE_AT);
    }
    if (!es_git_check_out(git, NULL, &doubtful, &files, err))
        return false;
    ES_EACH(file, &files)
        if (!is_on_disk(file))
            es_overlay_add(arena, out, *file);
    return true;
}

typedef struct folders {
    const es_git *git;
    bool (*is_generated)(const char *folder);
    es_map answers; /* a folder -> bool */
} folders;

static bool lies_in_generated(folders *known, const char *path)
{
    es_arena *arena = known->git->arena;
    es_name folder = es_intern(es_path_folder(arena, path));
    bool *answer = es_map_get(&known->answers, folder);

    if (!answer) {
        answer = ES_NEW(arena, bool);
        *answer = strlen(folder) > strlen(known->git->top) &&
                  (lies_in_generated(known, folder) || known->is_generated(folder));
        es_map_put(arena, &known->answers, folder, answer);
    }
    return *answer;
}

bool es_git_index_overlay(const es_git *git, bool (*is_generated)(const char *folder), es_overlay *out, es_error *err)
{
    folders known = {.git = git, .is_generated = is_generated};
    es_strings untracked = {0};

    if (!add_tracked(git, out, err) ||
        !es_git_records(git, ES_GIT_WORDS("ls-files", "--others", "--exclude-standard", "-z"), &untracked, err))
        return false;
    ES_EACH(name, &untracked) {
        const char *path = es_path_join(git->arena, git->top, *name);
        struct stat status;

        if (!lies_in_generated(&known, path) && lstat(path, &status) == 0 && S_ISREG(status.st_mode))
            es_overlay_add(git->arena, out, (es_blob){.path = path});
    }
    return true;
}

bool es_git_staged_names(const es_git *git, const char *kinds, es_strings *out, es_error *err)
{
    const char *filter = es_arena_printf(git->arena, "--diff-filter=%s", kinds);

    return es_git_records(git, ES_GIT_WORDS("diff", "--cached", "--name-only", "--no-renames", "-z", filter), out, err);
}

/* `git diff` would rewrite the index to refresh it. */
bool es_git_has_unstaged_edits(const es_git *git, bool *out, es_error *err)
{
    es_git_output patch = {0};
    bool ok = es_git_run(git, ES_GIT_WORDS("diff-files", "-p", "--ignore-submodules=all"), NULL, &patch, err);

    *out = patch.size > 0;
    return ok;
}

const es_overlay *es_git_pin(const es_git *git, const es_overlay *overlay, const es_strings *names)
{
    es_overlay *pinned = ES_NEW(git->arena, es_overlay);
    es_error ignored;

    ES_EACH(file, &overlay->files)
        es_overlay_add(git->arena, pinned, **file);
    for (uint32_t i = 0; i < names->count && pinned->files.count < ES_MOST_PINNED_FILES; i++) {
        const char *path = es_path_join(git->arena, git->top, names->items[i]);
        es_blob file;

        if (!es_overlay_find(pinned, path) && is_text(path) && es_tree_read(NULL, git->arena, path, &file, &ignored) &&
            file.text)
            es_overlay_add(git->arena, pinned, (es_blob){path, file.text, file.size});
    }
    return pinned;
}

/* ---- Writing ---- */

static bool stage_one(const es_git *git, const es_blob *file, es_error *err)
{
    const char *name = es_path_relative(git->top, file->path);
    es_git_output id;

    if (!file->text)
        return es_git_run(git, ES_GIT_WORDS("update-index", "--force-remove", "--", name), NULL, NULL, err);
    /* The path selects the clean filter. core.safecrlf would refuse our line ends where a checkout has others. */
    if (!es_git_run(git, ES_GIT_WORDS("-c", "core.safecrlf=false", "hash-object", "-w", "--stdin", "--path", name),
                    file, &id, err))
        return false;
    id.text[strcspn(id.text, "\n")] = '\0';
    return es_git_run(git, ES_GIT_WORDS("update-index", "--add", "--cacheinfo", "100644", id.text, name), NULL, NULL,
                      err);
}

/* `git commit PATH...` shows a hook a temporary index, and holds the one that will stay as index.lock. Without the
 * file there too, the next commit would take the change back. What the user has staged there is left alone. */
static bool stage_for_later(const es_git *git, const es_blob *file, es_error *err)
{
    const char *variable = getenv("GIT_INDEX_FILE");
    const char *name = es_path_relative(git->top, file->path);

    if (!variable || !strstr(variable, "/next-index-"))
        return true;
    const char *temporary = es_path_join(git->arena, git->top, variable);
    const char *lasting = es_path_join(git->arena, es_path_folder(git->arena, temporary), "index.lock");
    if (!es_file_exists(lasting))
        return true;
    es_git_use_index(git->arena, lasting);
    bool is_taken = !es_git_run(git, ES_GIT_WORDS("diff", "--cached", "--quiet", "--", name), NULL, NULL, err);
    bool ok = is_taken || stage_one(git, file, err);
    es_git_use_index(git->arena, temporary);
    return ok;
}

bool es_git_stage(const es_git *git, const es_blobs *files, es_error *err)
{
    ES_EACH(file, files)
        if (!stage_one(git, file, err) || !stage_for_later(git, file, err))
            return false;
    return true;
}
