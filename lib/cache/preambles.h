/* The files in .esaudit/preambles. Each is a precompiled header, a record about it, and a checksum of both. Nothing
 * here reports an error: a file in trouble is only not found. */
#ifndef ES_CACHE_PREAMBLES_H
#define ES_CACHE_PREAMBLES_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

/* Where the file of that key is, or would be. */
const char *es_preambles_path(es_arena *arena, const char *root, uint64_t key);

/* A file that is open for reading. */
typedef struct es_kept_file {
    const char *path;
    int descriptor;
    const char *bytes;
    size_t size;
    const char *record;
    size_t record_size;
} es_kept_file;

/* False when it is missing, or its record is damaged. It stays open until the process ends. */
bool es_preambles_open(const char *path, es_kept_file *out);

/* Whether the precompiled header is undamaged. Reads all of it, and counts as a use. */
bool es_preambles_verify(const es_kept_file *file);

/* Whether the path still leads to the file that was opened. */
bool es_preambles_is_in_place(const es_kept_file *file);

/* Claims the making of `path` until this process ends, and names the draft to write. NULL when another process has the
 * claim, or the folder cannot be written. */
const char *es_preambles_claim(es_arena *arena, const char *path);

/* Appends `record` to the draft, which may be missing, and moves that to `path`. */
void es_preambles_publish(const char *draft, const char *path, const es_buffer *record);

/* The bytes that are left of `limit` beside the cache's own file. */
uint64_t es_preambles_room(const char *root, uint64_t limit);

/* Deletes the files that were used longest ago, until the rest fit into that room. */
void es_preambles_prune(const char *root, uint64_t limit);

#endif
