/* The source text that a report shows. */
#ifndef ES_OUTPUT_DOCUMENT_SOURCE_H
#define ES_OUTPUT_DOCUMENT_SOURCE_H

#include "ir/ir.h"

/* A file that cannot be read has no lines. */
es_strings es_source_lines(es_arena *arena, const char *root, const char *file);

/* The lines of the definition among those of its file, without a copy. None when the file has no such lines. */
es_strings es_source_excerpt(const es_strings *lines, const es_definition *definition);

#endif
