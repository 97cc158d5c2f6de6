/* The lines of a source file. They end as the compiler counts them: at LF, CR LF or CR. */
#ifndef ES_BASE_LINES_H
#define ES_BASE_LINES_H

#include "base/map.h"
#include "base/tree.h"

/* Cuts `text`, which has a NUL after it, in place. What follows the last line end is a line, even if empty. */
es_strings es_lines_split(es_arena *arena, char *text, size_t size);

/* The offset of each line. */
es_numbers es_line_starts(es_arena *arena, const char *text, size_t size);

/* The line of the byte at `offset`, counted from 1. */
uint32_t es_line_of(const es_numbers *line_starts, uint32_t offset);

/* Line `number`, counted from 1, of the interned `file` below `root`; NULL when it cannot be read. `files` keeps the
 * lines of the files read so far. `tree`, `root` and `file` may be NULL. */
const char *es_line_at(es_arena *arena, es_map *files, const es_tree *tree, const char *root, const char *file,
                       uint32_t number);

#endif
