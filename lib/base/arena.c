#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK = 8 * 1024, LARGEST_CHUNK = 1024 * 1024 };

struct es_chunk {
    struct es_chunk *previous;
    size_t size;
    alignas(max_align_t) char bytes[];
};

void *es_realloc(void *block, size_t size)
{
    void *grown = realloc(block, size ? size : 1);

    if (!grown) {
        fputs("esaudit: out of memory\n", stderr);
        _Exit(2);
    }
    return grown;
}

static void *reserve(es_arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->chunk || size > arena->chunk->size - arena->used) {
        size_t room = arena->chunk ? arena->chunk->size * 2 : FIRST_CHUNK;

        if (room > LARGEST_CHUNK)
            room = LARGEST_CHUNK;
        if (room < size)
            room = size;
        struct es_chunk *chunk = es_realloc(NULL, sizeof *chunk + room);
        chunk->previous = arena->chunk;
        chunk->size = room;
        arena->chunk = chunk;
        arena->used = 0;
    }
    arena->used += size;
    return arena->chunk->bytes + arena->used - size;
}

void *es_arena_alloc(es_arena *arena, size_t size)
{
    return memset(reserve(arena, size), 0, size);
}

void *es_arena_copy(es_arena *arena, const void *bytes, size_t size)
{
    return size ? memcpy(reserve(arena, size), bytes, size) : NULL;
}

char *es_arena_strdup(es_arena *arena, const char *text)
{
    return es_arena_strndup(arena, text, strlen(text));
}

char *es_arena_strndup(es_arena *arena, const char *text, size_t length)
{
    char *copy = reserve(arena, length + 1);

    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *es_arena_vprintf(es_arena *arena, const char *format, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);
    char *text = reserve(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *es_arena_printf(es_arena *arena, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = es_arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void es_arena_free(es_arena *arena)
{
    while (arena->chunk) {
        struct es_chunk *previous = arena->chunk->previous;

        free(arena->chunk);
        arena->chunk = previous;
    }
    arena->used = 0;
}
