/* A baseline as text, and the files that must change to hold it. */
#include "base/file.h"
#include "base/map.h"
#include "baseline/cells.h"
#include "baseline/folder.h"
#include "baseline/limits.h"

void es_baseline_format_row(es_buffer *text, const es_row *row)
{
    es_arena scratch = {0};

    for (es_column column = ES_COLUMN_FILE; column <= ES_COLUMN_BODY; column++) {
        es_cell_escape(text, es_row_cell(&scratch, row, column));
        es_buffer_putc(text, column == ES_COLUMN_BODY ? '\n' : '\t');
    }
    es_arena_free(&scratch);
}

const char *es_baseline_format(es_arena *arena, const es_baseline *baseline)
{
    es_buffer text = {0};

    es_buffer_printf(&text, "# esaudit baseline %d\n", ES_BASELINE_FORMAT);
    if (baseline->revision)
        es_buffer_printf(&text, "# analysis %u\n", baseline->revision);
    ES_EACH(comment, &baseline->comments)
        es_buffer_printf(&text, "%s\n", *comment);
    for (es_column column = ES_COLUMN_FILE; column <= ES_COLUMN_BODY; column++)
        es_buffer_printf(&text, "%s%c", es_column_names[column], column == ES_COLUMN_BODY ? '\n' : '\t');
    ES_EACH(row, &baseline->rows)
        es_baseline_format_row(&text, row);
    return es_buffer_finish(&text, arena);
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
    if (!es_tree_read_folder(tree, arena, plain, ES_BASELINE_SUFFIX, &parts, err))
        return false;
    es_blobs wanted = es_baseline_split(arena, plain, baseline);
    ES_EACH(file, &wanted)
        if (!es_baseline_fits(&extent, file->path, file->text, file->size, err))
            return es_error_wrap(err, "nothing is written");
    compare_folders(arena, &parts, &wanted, out);
    return true;
}
