/* The flags of a header-only library, as its configuration holds them. Their paths start from the root. */
#ifndef ES_PROJECT_STORED_FLAGS_H
#define ES_PROJECT_STORED_FLAGS_H

#include "project/project.h"

#define ES_FLAGS_FILE_NAME "compile_flags.txt"

/* What to store for `words` from the command line: those that survive cleaning, with response files expanded. */
bool es_stored_flags_of_words(es_arena *arena, const es_project *project, const es_strings *words, es_strings *out,
                              es_error *err);

/* The same for clangd's file at `path`, which lies in the root. */
bool es_stored_flags_of_file(es_arena *arena, const es_project *project, const char *path, es_strings *out,
                             es_error *err);

/* The cleaned flags for what is stored, which anyone may have edited. */
bool es_stored_flags_clean(es_arena *arena, const es_project *project, const es_strings *stored, es_strings *out,
                           es_error *err);

#endif
