/* The lines of one source file, from which the functions' text is cut. */
#ifndef ES_OUTPUT_DOCUMENT_EXCERPT_H
#define ES_OUTPUT_DOCUMENT_EXCERPT_H

#include "base/array.h"

/* A file that cannot be read has no lines. They end as the compiler counts them: at LF, CR LF or CR. */
es_strings es_lines_read(es_arena *arena, const char *path);

/* Lines `first` to `last`, counted from 1 and joined by LF. NULL when the file has no such lines. */
const char *es_lines_excerpt(es_arena *arena, const es_strings *lines, uint32_t first, uint32_t last);

#endif
