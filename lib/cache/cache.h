/* Stored units, kept between runs in .esaudit/cache.sqlite. A unit is found again only while its flags, its inputs,
 * whatever could shadow them and the tool are the same, wherever the checkout lies. Nothing here fails: a cache in
 * trouble only misses. */
#ifndef ES_CACHE_CACHE_H
#define ES_CACHE_CACHE_H

#include "base/buffer.h"
#include "cache/snapshot.h"
#include "ir/ir.h"
#include "project/commands.h"

#include <time.h>

typedef struct es_cache es_cache;

/* `tool` is a digest of all else that facts depend on. The cache lives in `arena`, and keeps allocating there.
 * A file of the project's overlay counts by that text, just as if the disk held it. */
es_cache *es_cache_open(es_arena *arena, const es_project *project, uint64_t tool);
/* Replaces the project's overlay from now on. */
void es_cache_set_overlay(es_cache *cache, es_arena *arena, const es_overlay *overlay);
void es_cache_close(es_cache *cache);

/* Brings the cache within `limit` bytes. What this run has used goes last. */
void es_cache_prune(es_cache *cache, uint64_t limit);

/* Of the file, the folder and the flags, wherever the checkout lies. */
uint64_t es_cache_command_digest(const char *root, const es_command *command);

/* What es_cache_state would now say of a stored unit; 0 when it is damaged or an input is gone. */
uint64_t es_cache_state_now(es_snapshot *snapshot, const es_command *command, const void *bytes, size_t size);

/* Appends the stored unit of `command` to `out`, and returns its state; 0 when there is none. Each file is read once
 * while the cache is open. */
uint64_t es_cache_get(es_cache *cache, const es_command *command, es_buffer *out);

/* The state of what `unit` was made from, by a parse that began at `started` (CLOCK_REALTIME). 0 when the unit must not
 * be kept, as when a file changed meanwhile. Needs no open cache, so a worker can call it. */
uint64_t es_cache_state(const es_project *project, const es_command *command, const es_unit *unit,
                        struct timespec started);

/* Keeps the stored unit, unless `state` is 0. Its inputs go into the journal (base/observed.h), if one is kept. */
void es_cache_put(es_cache *cache, const es_command *command, uint64_t state, const void *bytes, size_t size);

/* The state of a unit that has just read `inputs`; 0 when one is gone. */
uint64_t es_cache_current_state(es_cache *cache, const es_command *command, const es_names *inputs);

/* ---- Units that would be current, but for the content of some of their inputs ---- */

typedef struct es_changed_file {
    es_name file;
    uint64_t old_content; /* a digest */
} es_changed_file;

typedef struct es_outdated_row {
    uint64_t seal;
    const es_unit *head;
    ES_ARRAY(es_changed_file) changed;
} es_outdated_row;

/* Whether there is any stored unit of `command`, current or not. */
bool es_cache_has_version(es_cache *cache, const es_command *command);

/* Offers those of `command`, the newest first, until `accept` takes one. A row lasts for that call. */
bool es_cache_find_outdated(es_cache *cache, const es_command *command,
                            bool (*accept)(void *context, const es_outdated_row *row), void *context);

/* Appends the stored unit of such a row, if it is still there. */
bool es_cache_get_row(es_cache *cache, const es_command *command, uint64_t seal, es_buffer *out);

/* An input as the cache has seen it in this run, or as it was. Either may have no text. */
es_blob es_cache_text(es_cache *cache, es_arena *arena, es_name input);
es_blob es_cache_old_text(es_cache *cache, es_arena *arena, es_changed_file changed);

#endif
