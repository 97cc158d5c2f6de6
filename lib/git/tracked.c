#include "git/tracked.h"

#include "base/file.h"

#define UNTRACKED_FILES ES_GIT_WORDS("ls-files", "--others", "--exclude-standard", "-z")

static es_name path_of(const es_git *git, const char *name)
{
    return es_intern(es_path_join(git->arena, git->top, name));
}

/* git's answers depend on these files, so they go into the journal of a cached `check`. */
static void observe(const es_git *git, const char *folder, const char *name)
{
    es_arena scratch = {0};
    es_error ignored;
    es_blob content;

    es_tree_read(NULL, &scratch, es_path_join(git->arena, folder, name), &content, &ignored);
    es_arena_free(&scratch);
}

/* An entry is "TAG MODE ID STAGE\tNAME"; the tag S marks skip-worktree. */
bool es_tracked_read(const es_git *git, es_tracked *out, es_error *err)
{
    es_strings entries = {0};
    es_strings others = {0};
    const char *index;

    *out = (es_tracked){.git = *git};
    if (!es_git_line(git, ES_GIT_WORDS("rev-parse", "--git-path", "index"), &index, err))
        return false;
    observe(git, git->top, index);
    if (!es_git_records(git, ES_GIT_WORDS("ls-files", "--stage", "-t", "-z"), &entries, err) ||
        !es_git_records(git, UNTRACKED_FILES, &others, err))
        return false;
    ES_EACH(entry, &entries) {
        es_name path = path_of(git, *entry + strcspn(*entry, "\t") + 1);

        if (es_has_prefix(*entry + 2, "160000"))
            es_map_put(git->arena, &out->submodules, path, path);
        else
            es_map_put(git->arena, &out->files, path, (void *)(uintptr_t)(**entry == 'S' ? ES_LEFT_OUT : ES_TRACKED));
    }
    ES_EACH(name, &others)
        es_map_put(git->arena, &out->files, path_of(git, *name), (void *)(uintptr_t)ES_UNTRACKED);
    return true;
}

es_tracking es_tracked_state(const es_tracked *tracked, const char *path)
{
    const es_git *git = &tracked->git;
    es_tracking state = (es_tracking)(uintptr_t)es_map_get(&tracked->files, es_intern(path));

    if (state >= ES_TRACKED)
        return state;
    if (*es_path_relative(git->top, path) == '/')
        return ES_TRACKED;
    while (strlen(path) > strlen(git->top)) {
        path = es_intern(es_path_folder(git->arena, path));
        if (es_map_get(&tracked->submodules, path))
            return es_file_exists(es_path_join(git->arena, path, ".git")) ? ES_TRACKED : ES_LEFT_OUT;
        observe(git, path, ".gitignore");
    }
    return state;
}

bool es_git_last_written(const es_git *git, const char *path, const char **commit, es_error *err)
{
    return es_git_line(
               git,
               ES_GIT_WORDS("log", "-1", "--format=%H", "--no-patch", "--no-show-signature", "-G^[^#]", "--", path),
               commit, err) &&
           (**commit || es_error_set(err, "no commit has %s", path));
}

bool es_git_changed_since(const es_git *git, const char *commit, bool in_index, es_names *out, es_error *err)
{
    es_strings names = {0};
    bool ok = in_index ? es_git_records(git, ES_GIT_WORDS("diff-index", "--cached", "--name-only", "-z", commit, "--"),
                                        &names, err)
                       : es_git_records(git, ES_GIT_WORDS("diff", "--no-renames", "--name-only", "-z", commit, "--"),
                                        &names, err) &&
                             es_git_records(git, UNTRACKED_FILES, &names, err);

    ES_EACH(name, &names)
        ES_PUSH(git->arena, out, path_of(git, *name));
    return ok;
}
