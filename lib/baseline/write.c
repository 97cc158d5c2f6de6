/* Writes a baseline. */
#include "base/file.h"
#include "baseline/baseline.h"
#include "baseline/cells.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

const char *es_baseline_format(es_arena *arena, const es_baseline *baseline)
{
    es_buffer text = {0};
    es_arena scratch = {0};

    es_buffer_printf(&text, "# esaudit baseline %d\n", ES_BASELINE_FORMAT);
    if (baseline->revision)
        es_buffer_printf(&text, "# analysis %u\n", baseline->revision);
    ES_EACH(comment, &baseline->comments)
        es_buffer_printf(&text, "%s\n", *comment);
    for (es_column column = ES_COLUMN_FILE; column <= ES_COLUMN_BODY; column++)
        es_buffer_printf(&text, "%s%c", es_column_names[column], column == ES_COLUMN_BODY ? '\n' : '\t');
    ES_EACH(row, &baseline->rows) {
        for (es_column column = ES_COLUMN_FILE; column <= ES_COLUMN_BODY; column++) {
            es_cell_escape(&text, es_row_cell(&scratch, row, column));
            es_buffer_putc(&text, column == ES_COLUMN_BODY ? '\n' : '\t');
        }
    }
    es_arena_free(&scratch);
    return es_buffer_finish(&text, arena);
}

bool es_baseline_write(es_arena *arena, const char *path, const es_baseline *baseline, bool *is_changed, es_error *err)
{
    const char *text = es_baseline_format(arena, baseline);
    size_t size = strlen(text);
    char *old;
    size_t old_size;

    *is_changed = !es_file_read(arena, path, &old, &old_size, err) || old_size != size || memcmp(old, text, size) != 0;
    return !*is_changed || es_file_replace(path, text, size, err);
}

/* The folder is what is locked: the file itself is replaced, and a lock file could be left behind. */
int es_baseline_lock(es_arena *arena, const char *path)
{
    int folder = open(es_path_folder(arena, path), O_RDONLY | O_CLOEXEC);

    while (folder >= 0 && flock(folder, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return folder;
}

void es_baseline_unlock(int lock)
{
    if (lock >= 0)
        close(lock);
}
