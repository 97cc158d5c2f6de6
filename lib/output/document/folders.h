/* Shortens a long list of files by naming their folders. */
#ifndef ES_OUTPUT_DOCUMENT_FOLDERS_H
#define ES_OUTPUT_DOCUMENT_FOLDERS_H

#include "base/array.h"

typedef struct es_file_group {
    const char *name;   /* of the folder, with a slash at its end; of the file, if there is one member */
    es_numbers members; /* indexes into the list */
} es_file_group;

typedef ES_ARRAY(es_file_group) es_file_groups;

/* A short list gets one group for each file. A long one gets the deepest folders that make it short, or else the top
 * ones. The groups are in the order of their first members. */
es_file_groups es_group_by_folder(es_arena *arena, const es_strings *files);

#endif
