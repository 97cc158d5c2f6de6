/* A hash table from non-zero integers or pointers (interned names, mostly) to pointers, living in an arena.
 * It offers no iteration: the order of addresses differs from run to run. */
#ifndef ES_BASE_MAP_H
#define ES_BASE_MAP_H

#include "base/arena.h"

#include <stdint.h>

/* A zeroed map is empty. A put invalidates any copy of this struct. */
typedef struct es_map {
    struct es_map_slot *slots;
    size_t count;
    size_t room;
} es_map;

/* NULL when the key is absent. */
void *es_map_get_id(const es_map *map, uint64_t key);
void es_map_put_id(es_arena *arena, es_map *map, uint64_t key, const void *value);

static inline void *es_map_get(const es_map *map, const void *key)
{
    return es_map_get_id(map, (uintptr_t)key);
}

static inline void es_map_put(es_arena *arena, es_map *map, const void *key, const void *value)
{
    es_map_put_id(arena, map, (uintptr_t)key, value);
}

/* For a map that serves as a set. False when `key` is in it already. */
bool es_map_add(es_arena *arena, es_map *map, const void *key);

/* The value of `key`; if it has none, it gains `size` zeroed bytes. */
void *es_map_ensure(es_arena *arena, es_map *map, const void *key, size_t size);

/* For a map whose keys are all pairs, such as a file and an id. */
void *es_map_get_pair(const es_map *map, const void *first, const void *second);
void es_map_put_pair(es_arena *arena, es_map *map, const void *first, const void *second, const void *value);

#endif
