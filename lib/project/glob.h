/* Globs over paths. `*`, `?` and `[a-z]` stay within one component, `**` as a whole component stands for any number
 * of them, `{a,b}` gives alternatives, and a backslash quotes. A glob that ends in a plain name or a slash also
 * matches all that is below a folder of that name. */
#ifndef ES_PROJECT_GLOB_H
#define ES_PROJECT_GLOB_H

#include "base/array.h"
#include "base/error.h"

/* A zeroed set matches nothing. */
typedef struct es_globs {
    const char *root;
    bool reaches_outside; /* a leading `**` also matches files outside the root */
    ES_ARRAY(struct es_glob) globs;
} es_globs;

/* Relative `patterns` start from `root`, which is absolute. The error quotes the pattern that is malformed. */
bool es_globs_compile(es_arena *arena, const char *root, const es_strings *patterns, es_globs *out, es_error *err);

/* `file` is spelled like es_location.file. Outside the root it takes a glob that is absolute or begins with `..`. */
bool es_globs_match(const es_globs *globs, const char *file);

/* For a walk of the disk; `folder` is absolute. Whether a glob may match some file below it, and whether one is sure
 * to match them all. */
bool es_globs_reach_into(const es_globs *globs, const char *folder);
bool es_globs_cover(const es_globs *globs, const char *folder);

/* For each glob, the absolute path that its leading plain names spell. All that it matches is there, or below. */
es_strings es_globs_starts(es_arena *arena, const es_globs *globs);

#endif
