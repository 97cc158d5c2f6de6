/* Locations as hosting services want them: paths from the top of the repository, and columns in characters. */
#ifndef ES_OUTPUT_CI_PLACES_H
#define ES_OUTPUT_CI_PLACES_H

#include "base/map.h"
#include "ir/ir.h"

typedef struct es_places {
    es_arena *arena;
    const char *root; /* the project's; NULL when it was not found */
    const char *top;  /* of the git work tree; the root when there is none */
    es_map sources;   /* the lines of the files read so far, by name */
} es_places;

typedef struct es_region {
    const char *path;    /* absolute when outside the repository; NULL when there is no file */
    uint32_t line;       /* from 1; a whole file is placed at its start */
    uint32_t column;     /* from 1 */
    uint32_t end_column; /* just past the end, on the same line */
} es_region;

es_places es_places_make(es_arena *arena, const char *root);

/* A file, spelled like es_location.file, as in es_region.path. */
const char *es_places_path(const es_places *places, const char *file);

/* Spans `code` (may be NULL) when that stands at `at`, else the rest of the line. */
es_region es_places_find(es_places *places, es_location at, const char *code);

#endif
