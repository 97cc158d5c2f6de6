#include "base/map.h"

#include <assert.h>

struct es_map_slot {
    uint64_t key;
    const void *value;
};

static struct es_map_slot *slot_of(const es_map *map, uint64_t key)
{
    size_t at = (size_t)((key * 0x9e3779b97f4a7c15U) >> 32) & (map->room - 1);

    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & (map->room - 1);
    return &map->slots[at];
}

void *es_map_get_id(const es_map *map, uint64_t key)
{
    return map->room ? (void *)slot_of(map, key)->value : NULL;
}

void es_map_put_id(es_arena *arena, es_map *map, uint64_t key, const void *value)
{
    assert(key);
    if (map->count * 2 >= map->room) {
        es_map old = *map;

        map->room = old.room ? old.room * 2 : 16;
        map->slots = ES_NEW_ARRAY(arena, struct es_map_slot, map->room);
        for (size_t i = 0; i < old.room; i++)
            if (old.slots[i].key)
                *slot_of(map, old.slots[i].key) = old.slots[i];
        es_arena_release(arena, old.slots, old.room * sizeof *old.slots);
    }
    struct es_map_slot *slot = slot_of(map, key);
    map->count += !slot->key;
    *slot = (struct es_map_slot){key, value};
}

bool es_map_add(es_arena *arena, es_map *map, const void *key)
{
    if (es_map_get(map, key))
        return false;
    es_map_put(arena, map, key, key);
    return true;
}

void *es_map_ensure(es_arena *arena, es_map *map, const void *key, size_t size)
{
    void *value = es_map_get(map, key);

    if (!value) {
        value = es_arena_alloc(arena, size);
        es_map_put(arena, map, key, value);
    }
    return value;
}

void *es_map_get_pair(const es_map *map, const void *first, const void *second)
{
    const es_map *inner = es_map_get(map, first);

    return inner ? es_map_get(inner, second) : NULL;
}

void es_map_put_pair(es_arena *arena, es_map *map, const void *first, const void *second, const void *value)
{
    es_map_put(arena, es_map_ensure(arena, map, first, sizeof(es_map)), second, value);
}
