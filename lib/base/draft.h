/* The new content of a file, written beside it and then put in its place atomically. Errors name the file. */
#ifndef ES_BASE_DRAFT_H
#define ES_BASE_DRAFT_H

#include "base/error.h"

typedef struct es_draft {
    const char *path;
    const char *target;    /* `path` with symbolic links resolved, so that a link stays one */
    const char *temporary; /* NULL once it is committed or discarded */
} es_draft;

/* The file that a draft for `path` replaces. A path that does not exist yet is its own target. */
const char *es_draft_target(es_arena *arena, const char *path);

/* Writes and syncs the draft, making folders as needed. After a failure there is nothing to discard. */
bool es_draft_write(es_arena *arena, const char *path, const void *bytes, size_t size, es_draft *out, es_error *err);

/* On failure the file is untouched, and the draft is still to be discarded. */
bool es_draft_commit(es_draft *draft, es_error *err);

/* Does nothing to a draft that is zeroed or committed. */
void es_draft_discard(es_draft *draft);

/* Removes the drafts that killed processes left for the file at `path`, or at any depth in the folder there. A process
 * that is still at work on one would fail to commit it. */
void es_drafts_sweep(const char *path);

#endif
