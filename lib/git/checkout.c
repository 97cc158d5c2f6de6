/* git itself checks the files out, from an index of their own into a temporary folder. `cat-file --batch --filters`
 * would not do: it announces each file's size from before the conversion. */
#include "git/checkout.h"

#include "base/file.h"
#include "base/map.h"
#include "base/name.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>

enum { MOST_OPEN_FOLDERS = 16 };

const char *es_git_entry_name(const char *entry)
{
    return entry + strcspn(entry, "\t") + 1;
}

/* `words`, then the attribute files that bear on the entries, then a NULL. */
static const char *const *with_attribute_files(es_arena *arena, const char *const *words, const es_strings *entries)
{
    es_strings line = {0};
    es_map seen = {0};

    for (; *words; words++)
        ES_PUSH(arena, &line, *words);
    ES_PUSH(arena, &line, "--");
    ES_PUSH(arena, &line, ".gitattributes");
    ES_EACH(entry, entries) {
        const char *name = es_git_entry_name(*entry);

        for (const char *slash = name; (slash = strchr(slash, '/')); slash++) {
            es_name file = es_intern_printf("%.*s/.gitattributes", (int)(slash - name), name);

            if (es_map_add(arena, &seen, file))
                ES_PUSH(arena, &line, file);
        }
    }
    ES_PUSH(arena, &line, NULL);
    return line.items;
}

/* git takes attributes from the work tree before the index. Where the two differ, it is therefore given an empty work
 * tree. Otherwise it keeps the real one, because a filter's command may name a file there. */
static bool write_files(const es_git *git, const char *commit, const es_strings *entries, const char *folder,
                        es_error *err)
{
    es_arena *arena = git->arena;
    const char *const *compare = commit ? ES_GIT_WORDS("diff-index", "-p", commit) : ES_GIT_WORDS("diff-files", "-p");
    const char *const *list = commit ? ES_GIT_WORDS("ls-tree", "-z", commit) : ES_GIT_WORDS("ls-files", "-s", "-z");
    es_git_output patch;
    es_strings indexed = {0};
    es_strings names = {0};

    if (!es_git_run(git, with_attribute_files(arena, compare, entries), NULL, &patch, err) ||
        !es_git_records(git, with_attribute_files(arena, list, entries), &indexed, err))
        return false;
    ES_EACH(entry, entries) {
        ES_PUSH(arena, &indexed, *entry);
        ES_PUSH(arena, &names, es_git_entry_name(*entry));
    }
    es_blob index_input = es_git_join_records(arena, &indexed);
    es_blob names_input = es_git_join_records(arena, &names);
    const char *work_tree = es_arena_printf(arena, "--work-tree=%s", patch.size ? folder : git->top);
    const char *prefix = es_arena_printf(arena, "--prefix=%s/files/", folder);
    const char *usual_index = es_git_use_index(arena, es_path_join(arena, folder, "index"));
    bool ok = es_git_run(git, ES_GIT_WORDS("-c", "core.splitIndex=false", "update-index", "-z", "--index-info"),
                         &index_input, NULL, err) &&
              es_git_run(git, ES_GIT_WORDS(work_tree, "checkout-index", "--force", prefix, "-z", "--stdin"),
                         &names_input, NULL, err);

    es_git_use_index(arena, usual_index);
    return ok;
}

static bool read_files(const es_git *git, const es_strings *entries, const char *folder, es_blobs *out, es_error *err)
{
    const size_t any_size = SIZE_MAX / 4 >> 20 << 20;

    ES_EACH(entry, entries) {
        const char *name = es_git_entry_name(*entry);
        char *text;
        size_t size;

        if (!es_file_read_up_to(git->arena, es_arena_printf(git->arena, "%s/files/%s", folder, name), any_size, &text,
                                &size, err))
            return false;
        ES_PUSH(git->arena, out, (es_blob){es_path_join(git->arena, git->top, name), text, size});
    }
    return true;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

bool es_git_check_out(const es_git *git, const char *commit, const es_strings *entries, es_blobs *out, es_error *err)
{
    if (!entries->count)
        return true;
    const char *variable = getenv("TMPDIR");
    const char *above = variable && *variable == '/' && es_file_is_folder(variable) ? variable : "/tmp";
    char *folder = es_path_join(git->arena, above, "esaudit-XXXXXX");

    if (!mkdtemp(folder))
        return es_error_set(err, "cannot make a temporary folder in %s: %s", above, strerror(errno));
    bool ok = write_files(git, commit, entries, folder, err) && read_files(git, entries, folder, out, err);
    nftw(folder, remove_one, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return ok;
}
