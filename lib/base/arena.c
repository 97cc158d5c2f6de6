#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for madvise */
#include "base/arena.h"

#include <malloc.h>
#include <stdalign.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <xxhash.h>

/* AddressSanitizer is told where each block ends, and a gap is left for an overrun to hit. */
#ifndef __has_feature
#define __has_feature(feature) 0 /* NOLINT(bugprone-reserved-identifier): GCC before 14 lacks it */
#endif
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)0)
enum { GAP = 0 };
#endif

enum { FIRST_CHUNK = 2 * 1024, HUGE_PAGE = 2 * 1024 * 1024, LARGEST_CHUNK = 32 * 1024 * 1024 };
enum { CHILD_CHUNK = 32 * 1024, LARGE_BLOCK = 128 * 1024, SHARED_ROOM = 1 << 14 };

struct es_chunk {
    struct es_chunk *previous;
    size_t size;
    alignas(max_align_t) char bytes[];
};

struct es_shared {
    void *block;
    uint32_t size;
    uint32_t hash;
};

struct es_child {
    es_arena arena;
    struct es_child *next;
};

static void *or_exit(void *block)
{
    if (!block) {
        fputs("esaudit: out of memory\n", stderr);
        _Exit(2);
    }
    return block;
}

void *es_realloc(void *block, size_t size)
{
    return or_exit(realloc(block, size ? size : 1));
}

void es_memory_trim(void)
{
    malloc_trim(0);
}

/* A huge page takes one page fault instead of 512, and one entry of the TLB. */
static void ask_for_huge_pages(char *bytes, size_t size)
{
    size_t before = -(uintptr_t)bytes % HUGE_PAGE;

    if (size < before + HUGE_PAGE)
        return;
    madvise(bytes + before, (size - before) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

/* calloc leaves fresh pages untouched, so the spare room of a large array costs nothing. */
static void *reserve_large(es_arena *arena, size_t size)
{
    struct es_chunk *chunk = or_exit(calloc(1, sizeof *chunk + size));

    ask_for_huge_pages(chunk->bytes, size);
    chunk->previous = arena->large;
    arena->large = chunk;
    return chunk->bytes;
}

static void *reserve_in_new_chunk(es_arena *arena, size_t size)
{
    size_t room = arena->chunk ? arena->chunk->size * 2 : FIRST_CHUNK;

    if (arena->is_child && room > CHILD_CHUNK)
        room = CHILD_CHUNK;
    while (room < GAP + size)
        room *= 2;
    if (room >= HUGE_PAGE)
        room = LARGEST_CHUNK;
    struct es_chunk *chunk = es_realloc(NULL, sizeof *chunk + room);
    ask_for_huge_pages(chunk->bytes, room);
    chunk->previous = arena->chunk;
    chunk->size = room;
    arena->chunk = chunk;
    arena->total += arena->used;
    arena->used = GAP + size;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, room);
    ASAN_UNPOISON_MEMORY_REGION(chunk->bytes + GAP, size);
    return chunk->bytes + GAP;
}

static inline void *reserve(es_arena *arena, size_t size, size_t alignment)
{
    size_t start = (arena->used + GAP + alignment - 1) & ~(alignment - 1);

    if (size >= LARGE_BLOCK)
        return reserve_large(arena, size);
    if (!arena->chunk || start + size > arena->chunk->size)
        return reserve_in_new_chunk(arena, size);
    arena->used = start + size;
    ASAN_UNPOISON_MEMORY_REGION(arena->chunk->bytes + start, size);
    return arena->chunk->bytes + start;
}

/* A type's size is a multiple of its alignment. */
static size_t alignment_for(size_t size)
{
    return size % alignof(max_align_t) ? alignof(uint64_t) : alignof(max_align_t);
}

void *es_arena_alloc(es_arena *arena, size_t size)
{
    void *block = reserve(arena, size, alignment_for(size));

    return size >= LARGE_BLOCK ? block : memset(block, 0, size);
}

void *es_arena_copy(es_arena *arena, const void *bytes, size_t size)
{
    return size ? memcpy(reserve(arena, size, alignment_for(size)), bytes, size) : NULL;
}

void *es_arena_share(es_arena *arena, void *block, size_t size)
{
    if (!size || size >= LARGE_BLOCK)
        return block;
    if (!arena->shared)
        arena->shared = reserve_large(arena, SHARED_ROOM * sizeof *arena->shared);
    uint32_t hash = (uint32_t)XXH3_64bits(block, size);
    struct es_shared *known = &arena->shared[hash % SHARED_ROOM];

    if (known->hash != hash || known->size != size || memcmp(known->block, block, size) != 0)
        *known = (struct es_shared){block, (uint32_t)size, hash};
    if (known->block != block && (char *)block + size == arena->chunk->bytes + arena->used) {
        arena->used -= GAP + size;
        ASAN_POISON_MEMORY_REGION(block, size);
    }
    return known->block;
}

void es_arena_release(es_arena *arena, void *block, size_t size)
{
    for (struct es_chunk **link = &arena->large; size >= LARGE_BLOCK && *link; link = &(*link)->previous) {
        struct es_chunk *chunk = *link;

        if (chunk->bytes == block) {
            *link = chunk->previous;
            free(chunk);
            return;
        }
    }
}

char *es_arena_strdup(es_arena *arena, const char *text)
{
    return es_arena_strndup(arena, text, strlen(text));
}

char *es_arena_strndup(es_arena *arena, const char *text, size_t length)
{
    char *copy = reserve(arena, length + 1, 1);

    if (length)
        memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *es_arena_vprintf(es_arena *arena, const char *format, va_list arguments)
{
    char brief[256];
    va_list again;

    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(brief, sizeof brief, format, again) + 1;
    va_end(again);
    char *text = reserve(arena, size, 1);
    if (size <= sizeof brief)
        return memcpy(text, brief, size);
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

es_arena *es_arena_child(es_arena *parent)
{
    struct es_child *child = ES_NEW(parent, struct es_child);

    *child = (struct es_child){{.is_child = true}, parent->children};
    parent->children = child;
    return &child->arena;
}

static void free_chunks(struct es_chunk *chunk)
{
    while (chunk) {
        struct es_chunk *previous = chunk->previous;

        free(chunk);
        chunk = previous;
    }
}

void es_arena_free(es_arena *arena)
{
    for (struct es_child *child = arena->children; child; child = child->next)
        es_arena_free(&child->arena);
    free_chunks(arena->chunk);
    free_chunks(arena->large);
    *arena = (es_arena){.is_child = arena->is_child};
}
