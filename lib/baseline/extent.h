/* Checks the size of a baseline. Reading and writing both do so, so that what is written can be read. */
#ifndef ES_BASELINE_EXTENT_H
#define ES_BASELINE_EXTENT_H

#include "base/error.h"

/* Of the files so far; zeroed before the first. */
typedef struct es_baseline_extent {
    size_t bytes, lines, cells;
} es_baseline_extent;

/* Adds a file of `size` bytes, with a NUL after them, and fails past a limit. `name` is for the message. */
bool es_baseline_fits(es_baseline_extent *extent, const char *name, const char *text, size_t size, es_error *err);

#endif
