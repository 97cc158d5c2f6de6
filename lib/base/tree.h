/* Where files are read from: the disk, the git index, or a revision. A NULL tree is the disk. */
#ifndef ES_BASE_TREE_H
#define ES_BASE_TREE_H

#include "base/array.h"
#include "base/error.h"
#include "base/text.h"

typedef struct es_blob {
    const char *path; /* absolute */
    const char *text; /* with a NUL after it; NULL when there is no such file */
    size_t size;
} es_blob;

typedef ES_ARRAY(es_blob) es_blobs;

typedef struct es_tree {
    bool (*read)(void *context, es_arena *arena, const char *path, es_blob *out, es_error *err);
    bool (*read_folder)(void *context, es_arena *arena, const char *path, const char *suffix, es_blobs *out,
                        es_error *err);
    void *context;
} es_tree;

/* A file that does not exist, or is a folder, is no error: its `text` is NULL. */
bool es_tree_read(const es_tree *tree, es_arena *arena, const char *path, es_blob *out, es_error *err);

/* Appends the files at any depth below `path` whose names end in `suffix`, in no order. None when it is no folder. */
bool es_tree_read_folder(const es_tree *tree, es_arena *arena, const char *path, const char *suffix, es_blobs *out,
                         es_error *err);

#endif
