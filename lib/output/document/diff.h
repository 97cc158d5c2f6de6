/* The difference between two versions of a function. */
#ifndef ES_OUTPUT_DOCUMENT_DIFF_H
#define ES_OUTPUT_DOCUMENT_DIFF_H

#include "base/array.h"

typedef struct es_diff {
    /* Lines that start with `-`, `+` or a space, joined by LF. A line `@@` stands for unchanged ones far from any
     * change. */
    const char *text;
    uint32_t added, removed;
} es_diff;

es_diff es_diff_lines(es_arena *arena, const es_strings *before, const es_strings *after);

#endif
