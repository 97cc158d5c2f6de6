/* Memory that is freed all at once. Running out of memory ends the process with status 2. */
#ifndef ES_BASE_ARENA_H
#define ES_BASE_ARENA_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define ES_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define ES_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A zeroed arena is empty and ready to use. */
typedef struct es_arena {
    struct es_chunk *chunk;
    size_t used;              /* of `chunk` */
    size_t total;             /* in the chunks before it */
    struct es_chunk *large;   /* blocks that have a chunk to themselves */
    struct es_shared *shared; /* see es_arena_share */
    struct es_child *children;
    bool is_child;
} es_arena;

/* Zeroed memory, aligned for any type of that size or an array of it. Never NULL. */
void *es_arena_alloc(es_arena *arena, size_t size) __attribute__((returns_nonnull));
#define ES_NEW(arena, type) ((type *)es_arena_alloc(arena, sizeof(type)))
#define ES_NEW_ARRAY(arena, type, count) ((type *)es_arena_alloc(arena, sizeof(type) * (count)))

void *es_arena_copy(es_arena *arena, const void *bytes, size_t size);
char *es_arena_strdup(es_arena *arena, const char *text);
char *es_arena_strndup(es_arena *arena, const char *text, size_t length);
char *es_arena_printf(es_arena *arena, const char *format, ...) ES_PRINTF(2, 3);
char *es_arena_vprintf(es_arena *arena, const char *format, va_list arguments) ES_PRINTF(2, 0);

/* Deduplicates a block of `arena` that will not change again: returns it, or an equal one from a recent call. In that
 * case the block must not be used any more, and its room is reused if nothing was allocated after it. */
void *es_arena_share(es_arena *arena, void *block, size_t size);

/* The block will not be used again. Only a large one is freed at once. */
void es_arena_release(es_arena *arena, void *block, size_t size);

/* An arena that may be freed on its own, and is freed with `parent` at the latest. It grows in small steps, which
 * fit where other arenas have been freed. */
es_arena *es_arena_child(es_arena *parent);

/* Frees everything; the arena is empty again. */
void es_arena_free(es_arena *arena);

/* Hands freed memory back to the system. It takes a few milliseconds. */
void es_memory_trim(void);

/* realloc that never returns NULL. */
void *es_realloc(void *block, size_t size) __attribute__((returns_nonnull));

#endif
