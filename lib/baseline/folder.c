/* A baseline kept as a folder: the rows of `src/cart.cpp` lie in `FOLDER/src/cart.cpp.tsv`. */
#include "baseline/folder.h"

#include "base/file.h"
#include "base/map.h"
#include "baseline/limits.h"

#include <errno.h>
#include <unistd.h>

/* Holds the comments, and keeps a baseline without rows in git. */
#define FIRST_FILE "esaudit.tsv"

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const es_blob *)left)->path, ((const es_blob *)right)->path);
}

static bool drop_repeats(es_arena *arena, const char *name, es_baseline *whole, es_error *err)
{
    uint32_t kept = 0;

    ES_SORT(&whole->rows, es_row_compare);
    ES_EACH(row, &whole->rows) {
        const es_row *last = kept ? &whole->rows.items[kept - 1] : NULL;

        if (!last || es_row_compare(last, row) != 0)
            whole->rows.items[kept++] = *row;
        else if (!es_row_equal(arena, last, row))
            return es_error_set(err, "%s: two files have different rows for %s of %s; keep one of them", name,
                                row->function, row->file);
    }
    whole->rows.count = kept;
    return true;
}

bool es_baseline_join(es_arena *arena, const char *path, const char *name, es_blobs *files, es_baseline *out,
                      es_error *err)
{
    es_baseline_extent extent = {0};
    es_baseline whole = {0};
    es_map comments = {0};

    ES_EACH(file, files)
        if (!es_baseline_fits(&extent, file->path, file->text, file->size, err))
            return false;
    ES_SORT(files, compare_paths);
    ES_EACH(file, files) {
        es_baseline part;

        if (!es_baseline_parse(arena, es_path_join(arena, name, es_path_relative(path, file->path)), file->text,
                               file->size, &part, err))
            return false;
        if (part.revision > whole.revision)
            whole.revision = part.revision;
        ES_EACH(comment, &part.comments) {
            if (!es_map_get(&comments, es_intern(*comment)))
                ES_PUSH(arena, &whole.comments, *comment);
            es_map_put(arena, &comments, es_intern(*comment), *comment);
        }
        ES_EACH(row, &part.rows)
            ES_PUSH(arena, &whole.rows, *row);
    }
    if (!drop_repeats(arena, name, &whole, err))
        return false;
    *out = whole;
    return true;
}

/* Whatever a row names, its file lies inside the folder. */
static const char *path_for(es_arena *arena, const char *folder, const char *source)
{
    return es_arena_printf(arena, "%s%s" ES_BASELINE_SUFFIX, folder, es_path_join(arena, "/", source));
}

es_blobs es_baseline_split(es_arena *arena, const char *path, const es_baseline *baseline)
{
    es_name first = es_intern(es_path_join(arena, path, FIRST_FILE));
    es_baseline frame = {.revision = baseline->revision, .comments = baseline->comments};
    es_map parts = {0};
    es_blobs files = {0};

    es_map_put(arena, &parts, first, &frame);
    ES_PUSH(arena, &files, (es_blob){.path = first});
    ES_EACH(row, &baseline->rows) {
        es_name home = es_intern(path_for(arena, path, row->file));
        es_baseline *part = es_map_get(&parts, home);

        if (!part) {
            part = ES_NEW(arena, es_baseline);
            es_map_put(arena, &parts, home, part);
            ES_PUSH(arena, &files, (es_blob){.path = home});
        }
        ES_PUSH(arena, &part->rows, *row);
    }
    ES_EACH(file, &files) {
        file->text = es_baseline_format(arena, es_map_get(&parts, file->path));
        file->size = strlen(file->text);
    }
    return files;
}

bool es_baseline_remove_part(es_arena *arena, const char *folder, const char *path, es_error *err)
{
    if (unlink(path) != 0 && errno != ENOENT)
        return es_error_set(err, "cannot remove %s: %s", path, strerror(errno));
    do
        path = es_path_folder(arena, path);
    while (strlen(path) > strlen(folder) && rmdir(path) == 0);
    return true;
}
