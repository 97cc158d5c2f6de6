/* Small functions on C strings. */
#ifndef ES_BASE_TEXT_H
#define ES_BASE_TEXT_H

#include "base/array.h"

#include <stdbool.h>
#include <string.h>

static inline bool es_has_prefix(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static inline bool es_has_suffix(const char *text, const char *suffix)
{
    size_t length = strlen(text);

    return length >= strlen(suffix) && strcmp(text + length - strlen(suffix), suffix) == 0;
}

static inline bool es_strings_have(const es_strings *strings, const char *text)
{
    ES_EACH(each, strings)
        if (strcmp(*each, text) == 0)
            return true;
    return false;
}

/* "1 error", "2 errors". */
static inline const char *es_counted(es_arena *arena, unsigned count, const char *noun)
{
    return es_arena_printf(arena, "%u %s%s", count, noun, count == 1 ? "" : "s");
}

/* What follows UTF-8's byte-order mark, or all of a text without one. */
static inline const char *es_after_byte_order_mark(const char *text)
{
    static const char mark[] = "\xEF\xBB\xBF";

    return es_has_prefix(text, mark) ? text + strlen(mark) : text;
}

#endif
