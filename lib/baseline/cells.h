/* Tab-separated cells. They are written with backslash escapes, so that a row is one line for git and no cell is a
 * formula for a spreadsheet. They are read with the quotes that spreadsheets add, too. */
#ifndef ES_BASELINE_CELLS_H
#define ES_BASELINE_CELLS_H

#include "base/array.h"
#include "base/buffer.h"

typedef struct es_cell_row {
    uint32_t line;
    es_strings cells; /* at least one; without quotes and surrounding spaces, but still escaped */
} es_cell_row;

typedef ES_ARRAY(es_cell_row) es_cell_rows;

/* The records of `text`, without blank ones and without the empty cells at the end of each. */
es_cell_rows es_cells_split(es_arena *arena, const char *text);

const char *es_cell_unescape(es_arena *arena, const char *cell);
void es_cell_escape(es_buffer *out, const char *text);

/* The length of the line end at `text` (LF, CRLF or CR); 0 when there is none. */
size_t es_line_end_length(const char *text);

#endif
