/* Where the project lies. */
#ifndef ES_PROJECT_PROJECT_H
#define ES_PROJECT_PROJECT_H

#include "base/overlay.h"

#define ES_CONFIG_NAME ".esaudit.yaml"

/* The paths are absolute, with symbolic links among their folders resolved. */
typedef struct es_project {
    const char *root;    /* the folder of the configuration file, else the working directory */
    const char *working; /* the working directory */
    const char *config;  /* NULL when there is no configuration file */
    /* What stands in for files on the disk; mostly NULL. */
    const es_overlay *overlay;
} es_project;

/* `config` is the argument of --config, which must exist. With NULL, looks for .esaudit.yaml in the working directory
 * and the folders above it, up to the top of a git work tree. Coming upon a misnamed one first is an error. */
bool es_project_find(es_arena *arena, const char *config, es_project *out, es_error *err);

/* `path`, taken from the absolute `folder`, as an absolute path with symbolic links resolved. It need not exist. */
const char *es_project_resolve(es_arena *arena, const char *folder, const char *path);

/* A path from the command line, spelled like es_location.file: relative to the root when inside it, else absolute.
 * The root itself is "". */
const char *es_project_spell(es_arena *arena, const es_project *project, const char *path);

#endif
