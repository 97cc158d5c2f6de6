/* A baseline kept as one file for each source file. Only reading and writing need this. */
#ifndef ES_BASELINE_FOLDER_H
#define ES_BASELINE_FOLDER_H

#include "baseline/baseline.h"

#define ES_BASELINE_SUFFIX ".tsv"

/* The one baseline that `files`, of the folder at `path`, hold together. `name` is the folder's, for messages. */
bool es_baseline_join(es_arena *arena, const char *path, const char *name, es_blobs *files, es_baseline *out,
                      es_error *err);

/* The files that hold `baseline` in the folder at `path`. */
es_blobs es_baseline_split(es_arena *arena, const char *path, const es_baseline *baseline);

/* Removes a file, and the folders inside `folder` that this leaves empty. */
bool es_baseline_remove_part(es_arena *arena, const char *folder, const char *path, es_error *err);

#endif
