/* Files that stand in for those on the disk, as the git index does for the work tree. */
#ifndef ES_BASE_OVERLAY_H
#define ES_BASE_OVERLAY_H

#include "base/map.h"
#include "base/tree.h"

/* A zeroed overlay is empty. */
typedef struct es_overlay {
    ES_ARRAY(const es_blob *) files; /* one without `text` hides the file on the disk */
    es_map by_path;
    es_map folders; /* the interned paths of all that lie above a file */
} es_overlay;

/* The path is absolute, free of symbolic links, and not in the overlay yet. */
void es_overlay_add(es_arena *arena, es_overlay *overlay, es_blob file);

/* NULL when the overlay has no entry, so that the file on the disk counts. `overlay` may be NULL. */
const es_blob *es_overlay_find(const es_overlay *overlay, const char *path);

/* The disk as seen through `overlay`. */
const es_tree *es_overlay_tree(es_arena *arena, es_overlay *overlay);

#endif
