/* Text for a terminal or a log. Whatever is printed stays text: control characters and bytes that are not UTF-8 come
 * out as `\xNN`, so no name, reason or source line can move the cursor or start a line of its own. */
#ifndef ES_OUTPUT_TEXT_PRINTER_H
#define ES_OUTPUT_TEXT_PRINTER_H

#include "base/map.h"
#include "base/tree.h"
#include "results/results.h"

#include <stdio.h>

typedef enum es_color { ES_PLAIN, ES_BOLD, ES_RED, ES_GREEN, ES_YELLOW, ES_MAGENTA, ES_CYAN } es_color;

typedef struct es_printer {
    es_arena *arena;
    FILE *stream;
    bool has_color;
    const char *root;    /* what relative locations start from; NULL prints them as they are */
    const char *working; /* what they are printed relative to */
    es_map sources;      /* the files read so far, by name */
    const es_tree *tree; /* where they are read from */
    uint32_t lines;      /* printed so far */
} es_printer;

void es_print(es_printer *printer, es_color color, const char *format, ...) ES_PRINTF(3, 4);
void es_print_newline(es_printer *printer);

/* Plain text, then a newline. */
void es_print_line(es_printer *printer, const char *format, ...) ES_PRINTF(2, 3);

/* Each line of `text`, after `indent`. */
void es_print_block(es_printer *printer, const char *indent, const char *text);

/* `file:line:column: `, without the parts that are missing. */
void es_print_location(es_printer *printer, es_location at);

/* A file, spelled like es_location.file, as a path from the working directory. */
const char *es_printer_path(es_printer *printer, const char *file);

/* "1 error", "2 errors". */
const char *es_printer_count(es_printer *printer, uint32_t count, const char *noun);

#endif
