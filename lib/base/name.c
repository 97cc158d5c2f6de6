#include "base/name.h"

#include "base/text.h"

#include <stdio.h>
#include <xxhash.h>

typedef struct entry {
    const char *text;
    uint32_t length;
    uint32_t hash;
} entry;

static struct {
    es_arena arena;
    entry *entries;
    size_t count;
    size_t room;
} pool;

static void grow(void)
{
    size_t room = pool.room ? pool.room * 2 : 4096;
    entry *entries = ES_NEW_ARRAY(&pool.arena, entry, room);

    for (size_t i = 0; i < pool.room; i++) {
        if (!pool.entries[i].text)
            continue;
        size_t at = pool.entries[i].hash & (room - 1);
        while (entries[at].text)
            at = (at + 1) & (room - 1);
        entries[at] = pool.entries[i];
    }
    es_arena_release(&pool.arena, pool.entries, pool.room * sizeof *entries);
    pool.entries = entries;
    pool.room = room;
}

es_name es_intern_n(const char *text, size_t length)
{
    uint32_t hash = (uint32_t)XXH3_64bits(text, length);

    if (pool.count * 4 >= pool.room * 3)
        grow();
    for (size_t at = hash & (pool.room - 1);; at = (at + 1) & (pool.room - 1)) {
        entry *slot = &pool.entries[at];

        if (!slot->text) {
            *slot = (entry){es_arena_strndup(&pool.arena, text, length), (uint32_t)length, hash};
            pool.count++;
            return slot->text;
        }
        if (slot->hash == hash && slot->length == length && (!length || memcmp(slot->text, text, length) == 0))
            return slot->text;
    }
}

es_name es_intern(const char *text)
{
    return es_intern_n(text, strlen(text));
}

es_name es_intern_printf(const char *format, ...)
{
    char brief[256];
    es_arena scratch = {0};
    va_list arguments;

    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(brief, sizeof brief, format, arguments);
    va_end(arguments);
    if (length < sizeof brief)
        return es_intern_n(brief, length);
    va_start(arguments, format);
    es_name name = es_intern(es_arena_vprintf(&scratch, format, arguments));
    va_end(arguments);
    es_arena_free(&scratch);
    return name;
}

es_name es_intern_buffer(es_buffer *text)
{
    es_name name = es_intern(es_buffer_text(text));

    es_buffer_free(text);
    return name;
}

const char *es_unqualified(es_name name)
{
    const char *start = name;

    for (const char *at = name; !es_has_prefix(start, "operator") && (at = strstr(at, "::")); at++)
        start = at + 2;
    return start;
}
