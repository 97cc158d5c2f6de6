/* The file system as a parse depends on it: what files hold, and where an include would be found. */
#ifndef ES_CACHE_SNAPSHOT_H
#define ES_CACHE_SNAPSHOT_H

#include "project/commands.h"

#include <time.h>

/* Looks at each path once, and remembers what it saw. */
typedef struct es_snapshot es_snapshot;

typedef struct es_inputs_state {
    uint64_t digest;
    bool is_readable;          /* every input is */
    bool has_computed_include; /* `#include MACRO`: the digest cannot cover a header that such a line failed to find */
    bool is_recent;            /* something that the digest covers has changed since `since` */
} es_inputs_state;

/* The snapshot lives in `arena`, and keeps allocating there. `since` is a time of CLOCK_REALTIME, or NULL.
 * `overlay` may be NULL; all its files have a text. */
es_snapshot *es_snapshot_new(es_arena *arena, const char *root, const es_overlay *overlay,
                             const struct timespec *since);

/* Digests the content of `inputs`, the files that a parse of `command` read, and every file that one of their includes
 * could name. Times play no part in it, and neither does the place of the root. `contents` is NULL, or has for each
 * input a digest that stands in for that of its content. */
es_inputs_state es_snapshot_state(es_snapshot *snapshot, const es_command *command, const es_names *inputs,
                                  const uint64_t *contents);

/* The digest of an input's content; 0 when it cannot be read. */
uint64_t es_snapshot_content(es_snapshot *snapshot, es_name input);

/* That content. It has no text when the file has changed since. */
es_blob es_snapshot_text(es_snapshot *snapshot, es_arena *arena, es_name input);

#endif
