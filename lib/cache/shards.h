/* The files of `extract --shard`. The user names them, so unlike with the cache, any problem with one is an
 * error. */
#ifndef ES_CACHE_SHARDS_H
#define ES_CACHE_SHARDS_H

#include "base/buffer.h"
#include "project/commands.h"

typedef struct es_shard {
    uint32_t number; /* from 1 */
    uint32_t count;  /* 0 when the work is not divided */
} es_shard;

/* What all shards of a set have in common. */
typedef struct es_shard_basis {
    const es_project *project;
    const es_commands *commands;
    uint64_t tool;
} es_shard_basis;

/* `unit` is an index among the commands. */
bool es_shard_has(es_shard shard, uint32_t unit);

/* A file is begun, gets each of the shard's units in order, and is ended. `state` is es_cache_state's; a unit whose
 * state is 0 is left to the run that reads the file. */
void es_shard_begin(es_buffer *file, const es_shard_basis *basis, es_shard shard);
void es_shard_add(es_buffer *file, uint64_t state, const es_buffer *facts);
void es_shard_end(es_buffer *file);

/* Reads a whole set, in any order, and hands over each stored unit, whose bytes last for that call. Fails when a shard
 * is missing, repeated, damaged or out of date; the units handed over until then must not be used. */
bool es_shards_read(const es_shard_basis *basis, const es_strings *paths,
                    void (*take)(void *context, uint32_t unit, const void *bytes, size_t size), void *context,
                    es_error *err);

#endif
