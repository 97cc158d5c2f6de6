/* Which files hold a baseline: a single one, or a folder in which the rows of `src/cart.cpp` lie in
 * `FOLDER/src/cart.cpp.tsv`. */
#include "baseline/baseline.h"

#include "base/file.h"
#include "base/map.h"
#include "baseline/extent.h"

/* Holds the comments, and keeps a baseline without rows in git. */
#define FIRST_FILE "esaudit.tsv"
#define SUFFIX ".tsv"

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

/* The baseline that the `files` of the folder at `path` hold together. */
static bool join_parts(es_arena *arena, const char *path, const char *name, es_blobs *files, es_baseline *out,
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
            if (es_map_add(arena, &comments, es_intern(*comment)))
                ES_PUSH(arena, &whole.comments, *comment);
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
    return es_arena_printf(arena, "%s%s" SUFFIX, folder, es_path_join(arena, "/", source));
}

static es_blobs split_into_parts(es_arena *arena, const char *path, const es_baseline *baseline)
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

bool es_baseline_load(es_arena *arena, const es_tree *tree, const char *path, const char *name, es_baseline *out,
                      bool *is_found, es_error *err)
{
    es_arena scratch = {0};
    es_blobs parts = {0};
    es_blob file;

    path = es_path_join(arena, "", path);
    bool ok = es_tree_read(tree, &scratch, path, &file, err) &&
              (file.text || es_tree_read_folder(tree, &scratch, path, SUFFIX, &parts, err));
    if (ok) {
        *is_found = file.text || parts.count;
        ok = file.text ? es_baseline_parse(arena, name, file.text, file.size, out, err)
                       : join_parts(arena, path, name, &parts, out, err);
    }
    es_arena_free(&scratch);
    return ok;
}

static bool is_same(const es_blob *a, const es_blob *b)
{
    return a && a->text && a->size == b->size && memcmp(a->text, b->text, b->size) == 0;
}

static void compare_folders(es_arena *arena, const es_blobs *old, const es_blobs *wanted, es_blobs *out)
{
    es_map left = {0};

    ES_EACH(file, old)
        es_map_put(arena, &left, es_intern(file->path), file);
    ES_EACH(file, wanted) {
        if (!is_same(es_map_get(&left, es_intern(file->path)), file))
            ES_PUSH(arena, out, *file);
        es_map_put(arena, &left, es_intern(file->path), NULL);
    }
    ES_EACH(file, old)
        if (es_map_get(&left, es_intern(file->path)) && strstr(file->text, "# esaudit baseline "))
            ES_PUSH(arena, out, (es_blob){.path = file->path});
}

bool es_baseline_changes(es_arena *arena, const es_tree *tree, const char *path, const es_baseline *baseline,
                         es_blobs *out, es_error *err)
{
    const char *plain = es_path_join(arena, "", path);
    es_blobs parts = {0};
    es_baseline_extent extent = {0};
    es_blob old;

    if (!es_tree_read(tree, arena, plain, &old, err))
        return false;
    if (old.text || !(es_has_suffix(path, "/") || es_file_is_folder(path))) {
        es_blob file = {.path = plain, .text = es_baseline_format(arena, baseline)};

        file.size = strlen(file.text);
        if (!is_same(&old, &file))
            ES_PUSH(arena, out, file);
        return es_baseline_fits(&extent, plain, file.text, file.size, err) || es_error_wrap(err, "nothing is written");
    }
    if (!es_tree_read_folder(tree, arena, plain, SUFFIX, &parts, err))
        return false;
    es_blobs wanted = split_into_parts(arena, plain, baseline);
    ES_EACH(file, &wanted)
        if (!es_baseline_fits(&extent, file->path, file->text, file->size, err))
            return es_error_wrap(err, "nothing is written");
    compare_folders(arena, &parts, &wanted, out);
    return true;
}
