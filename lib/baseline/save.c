/* Writes a baseline to the disk. All drafts are written before the first is committed, so a full disk changes nothing.
 * A folder cannot be replaced atomically, so its rows are added before any is removed. If the process is killed, each
 * function has its old row, its new one or both, and the next update does the rest. */
#include "base/draft.h"
#include "base/file.h"
#include "base/map.h"
#include "baseline/baseline.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

/* Removes a file, and the folders inside `folder` that this leaves empty. */
static bool remove_part(es_arena *arena, const char *folder, const char *path, es_error *err)
{
    if (unlink(path) != 0 && errno != ENOENT)
        return es_error_set(err, "cannot remove %s: %s", path, strerror(errno));
    do
        path = es_path_folder(arena, path);
    while (strlen(path) > strlen(folder) && rmdir(path) == 0);
    return true;
}

static bool apply(es_arena *arena, const char *path, const es_blobs *changes, es_error *err)
{
    es_draft *drafts = ES_NEW_ARRAY(arena, es_draft, changes->count);
    bool ok = true;

    for (uint32_t i = 0; ok && i < changes->count; i++) {
        const es_blob *file = &changes->items[i];

        ok = !file->text || es_draft_write(arena, file->path, file->text, file->size, &drafts[i], err);
    }
    for (uint32_t i = 0; ok && i < changes->count; i++) {
        const es_blob *file = &changes->items[i];

        ok = file->text ? es_draft_commit(&drafts[i], err) : remove_part(arena, path, file->path, err);
        if (!ok && i)
            es_error_wrap(err, "the baseline is written only in part; no row is lost, so run the command again");
    }
    for (uint32_t i = 0; i < changes->count; i++)
        es_draft_discard(&drafts[i]);
    return ok;
}

/* Gives each file its new rows beside those that are about to leave it, and then its final content. */
static bool add_before_removing(es_arena *arena, const char *path, const es_baseline *next, es_blobs *changes,
                                es_error *err)
{
    es_baseline both = {.revision = next->revision, .comments = next->comments};
    es_blobs steps = {0};
    es_map interim = {0};
    es_baseline old;
    bool is_found;

    if (!es_baseline_load(arena, NULL, path, path, &old, &is_found, err))
        return false;
    ES_EACH(row, &next->rows)
        ES_PUSH(arena, &both.rows, *row);
    ES_EACH(row, &old.rows)
        if (!es_baseline_find(next, row))
            ES_PUSH(arena, &both.rows, *row);
    ES_SORT(&both.rows, es_row_compare);
    if (!es_baseline_changes(arena, NULL, path, &both, &steps, err))
        return false;
    ES_EACH(file, &steps)
        es_map_put(arena, &interim, es_intern(file->path), file->text);
    ES_EACH(file, changes) {
        const char *text = es_map_get(&interim, es_intern(file->path));

        if (!text || !file->text || strcmp(text, file->text) != 0)
            ES_PUSH(arena, &steps, *file);
    }
    *changes = steps;
    return true;
}

bool es_baseline_write(es_arena *arena, const char *path, const es_baseline *baseline, bool *is_changed, es_error *err)
{
    es_blobs changes = {0};

    es_drafts_sweep(path);
    if (!es_baseline_changes(arena, NULL, path, baseline, &changes, err) ||
        (changes.count > 1 && !add_before_removing(arena, path, baseline, &changes, err)))
        return false;
    *is_changed = changes.count > 0;
    return apply(arena, path, &changes, err);
}

/* Locks the folder above: the file itself gets replaced, and a lock file could be left behind. */
int es_baseline_lock(es_arena *arena, const char *path)
{
    const char *above = es_path_folder(arena, es_path_join(arena, "", es_draft_target(arena, path)));
    es_error ignored;

    es_file_make_folders(above, &ignored);
    int folder = open(above, O_RDONLY | O_CLOEXEC);
    while (folder >= 0 && flock(folder, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return folder;
}

void es_baseline_unlock(int lock)
{
    if (lock >= 0)
        close(lock);
}
