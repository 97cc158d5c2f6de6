/* A typed growable array whose items live in an arena. A zeroed array is empty. Growing moves the items. */
#ifndef ES_BASE_ARRAY_H
#define ES_BASE_ARRAY_H

#include "base/arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define ES_ARRAY(type)  \
    struct {            \
        type *items;    \
        uint32_t count; \
        uint32_t room;  \
    }

static inline void *es_array_grow(es_arena *arena, void *items, uint32_t count, uint32_t *room, size_t item_size)
{
    if (items && count < *room)
        return items;
    *room = count < 2 ? 4 : count * 2;
    void *grown = es_arena_alloc(arena, *room * item_size);
    return items ? memcpy(grown, items, count * item_size) : grown;
}

/* Appends a value, which may be a compound literal. `array` is a pointer and is evaluated several times. */
#define ES_PUSH(arena, array, ...)                                                                               \
    do {                                                                                                         \
        __typeof__(*(array)->items) pushed_ = (__VA_ARGS__);                                                     \
        (array)->items = (__typeof__((array)->items))es_array_grow(                                              \
            arena, (void *)(array)->items, (array)->count, &(array)->room, sizeof(__typeof__(*(array)->items))); \
        (array)->items[(array)->count++] = pushed_;                                                              \
    } while (0)

/* Makes room for `more` items at once, and for no more than that. */
#define ES_RESERVE(arena, array, more)                                                    \
    do {                                                                                  \
        uint32_t needed_ = (array)->count + (uint32_t)(more);                             \
        if (needed_ > (array)->count && needed_ > (array)->room) {                        \
            size_t item_size_ = sizeof(__typeof__(*(array)->items));                      \
            void *grown_ = es_arena_alloc(arena, needed_ * item_size_);                   \
            if ((array)->count)                                                           \
                memcpy(grown_, (const void *)(array)->items, (array)->count *item_size_); \
            (array)->items = (__typeof__((array)->items))grown_;                          \
            (array)->room = needed_;                                                      \
        }                                                                                 \
    } while (0)

/* Moves the items into `arena`, with no room to spare. */
#define ES_MOVE_ITEMS(arena, array)                                                                               \
    do {                                                                                                          \
        (array)->room = (array)->count;                                                                           \
        (array)->items =                                                                                          \
            (array)->count                                                                                        \
                ? (__typeof__((array)->items))es_arena_copy(arena, (const void *)(array)->items,                  \
                                                            (array)->count * sizeof(__typeof__(*(array)->items))) \
                : NULL;                                                                                           \
    } while (0)

/* es_arena_share for the items, which must not change afterwards. The array may still grow. */
#define ES_SHARE_ITEMS(arena, array)                                                              \
    do {                                                                                          \
        (array)->room = 0;                                                                        \
        (array)->items = (__typeof__((array)->items))es_arena_share(                              \
            arena, (void *)(array)->items, (array)->count * sizeof(__typeof__(*(array)->items))); \
    } while (0)

/* `item` points to each item in turn. The array must not grow meanwhile. */
#define ES_EACH(item, array) \
    for (__typeof__(&*(array)->items) item = (array)->items; item && item < (array)->items + (array)->count; item++)

/* Removes the items for which `condition` is false, in place. `item` points to each in turn. */
#define ES_KEEP_IF(item, array, condition)       \
    do {                                         \
        uint32_t kept_ = 0;                      \
        ES_EACH(item, array)                     \
            if (condition)                       \
                (array)->items[kept_++] = *item; \
        (array)->count = kept_;                  \
    } while (0)

/* For ES_SORT on an array of C strings. */
static inline int es_compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

#define ES_SORT(array, compare)                                                                          \
    do {                                                                                                 \
        if ((array)->count > 1)                                                                          \
            qsort((void *)(array)->items, (array)->count, sizeof(__typeof__(*(array)->items)), compare); \
    } while (0)

typedef ES_ARRAY(const char *) es_strings;
typedef ES_ARRAY(uint32_t) es_numbers;

#endif
