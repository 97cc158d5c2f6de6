/* Picks results by what a command line names: paths, or one function. */
#ifndef ES_RESULTS_QUERY_H
#define ES_RESULTS_QUERY_H

#include "results/results.h"

/* Whether `file` is `path` or lies below it. Both are spelled like es_location.file; "" is the root. */
bool es_path_covers(const char *path, const char *file);

/* The same for any of `paths`. No paths at all cover every file. */
bool es_paths_cover(const es_strings *paths, const char *file);

/* A file, spelled like es_location.file, as a path from the folder `working`. A NULL `root` leaves it as it is. */
const char *es_path_from_working(es_arena *arena, const char *root, const char *working, const char *file);

/* `NAME` or `FILE:LINE`. */
typedef struct es_query {
    const char *name; /* NULL for a place */
    const char *file; /* its maker spells it like es_location.file before matching */
    uint32_t line;
} es_query;

es_query es_query_parse(es_arena *arena, const char *text);

/* A name may lack leading scopes (unless it starts with `::`), the parameters or the qualifiers after them, and may be
 * spaced in any way. A place is any line of the definition. */
bool es_query_matches(const es_query *query, const es_definition *definition);

/* The functions that match and their findings. A full name or id hides the partial matches, and a function hides
 * those that it is nested in. */
es_results es_results_select(es_arena *arena, const es_results *results, const es_query *query);

/* The functions and findings in the files that `paths` cover. */
es_results es_results_narrow(es_arena *arena, const es_results *results, const es_strings *paths);

#endif
