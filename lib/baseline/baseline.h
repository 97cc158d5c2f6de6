/* The baseline file: tab-separated text with one row for each function. */
#ifndef ES_BASELINE_BASELINE_H
#define ES_BASELINE_BASELINE_H

#include "base/buffer.h"
#include "base/tree.h"
#include "baseline/row.h"

enum { ES_BASELINE_FORMAT = 1 };

/* A zeroed baseline is empty. */
typedef struct es_baseline {
    uint32_t revision;     /* of the analysis that derived it; 0 when it does not say */
    es_strings comments;   /* lines that someone added, `#` included; they are written back */
    ES_ARRAY(es_row) rows; /* in the order of es_row_compare, without equal keys */
} es_baseline;

/* Reads `size` bytes, with a NUL after them, as editors and spreadsheets save them. `name` is for messages.
 * The result lives in `arena`. On failure `*out` is untouched and `err` names the line. */
bool es_baseline_parse(es_arena *arena, const char *name, const char *text, size_t size, es_baseline *out,
                       es_error *err);

/* Reads one line alone, as of a diff, taking its columns to be in the usual order. False when it is no row. */
bool es_baseline_parse_row(es_arena *arena, const char *line, es_row *out);

/* Reads the file or the folder at `path` in `tree` (NULL: the disk). Where there is neither, `*out` is empty and
 * `*is_found` false. */
bool es_baseline_load(es_arena *arena, const es_tree *tree, const char *path, const char *name, es_baseline *out,
                      bool *is_found, es_error *err);

/* The row with the file, function and variant of `key`; NULL when there is none. */
const es_row *es_baseline_find(const es_baseline *baseline, const es_row *key);

/* The file's text in its canonical form. */
const char *es_baseline_format(es_arena *arena, const es_baseline *baseline);

/* Appends one row's line. */
void es_baseline_format_row(es_buffer *text, const es_row *row);

/* What must change in `tree` for `path` to hold `baseline`: files to write and, after them and without `text`, files to
 * remove. A path that ends in a slash or is a folder gets one file for each source file. */
bool es_baseline_changes(es_arena *arena, const es_tree *tree, const char *path, const es_baseline *baseline,
                         es_blobs *out, es_error *err);

/* Makes those changes on the disk; hold the lock meanwhile. One file is replaced whole or not at all. In a folder that
 * is left half written, each function has its old row, its new one or both. */
bool es_baseline_write(es_arena *arena, const char *path, const es_baseline *baseline, bool *is_changed, es_error *err);

/* Waits until no other process is between reading and writing the baseline at `path`. Where the file system has no
 * locks it goes on without one. Pass the result to es_baseline_unlock. */
int es_baseline_lock(es_arena *arena, const char *path);
void es_baseline_unlock(int lock);

#endif
