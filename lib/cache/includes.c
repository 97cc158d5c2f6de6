#include "cache/includes.h"

#include "base/text.h"

static const char keyword[] = "include";

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

static const char *back_over_blanks(const char *start, const char *at)
{
    while (at > start && (at[-1] == ' ' || at[-1] == '\t'))
        at--;
    return at;
}

/* Whether only `#` and blanks come before `at` on its line. */
static bool opens_directive(const char *start, const char *at)
{
    at = back_over_blanks(start, at);
    if (at == start || at[-1] != '#')
        return false;
    at = back_over_blanks(start, at - 1);
    return at == start || at[-1] == '\n' || at[-1] == '\r' || at[-1] == '/';
}

/* `at` is the keyword. */
static void scan_one(es_arena *arena, const char *start, const char *at, es_includes *out)
{
    const char *rest = at + strlen(keyword);

    if (strncmp(rest, "_next", 5) == 0)
        rest += 5;
    rest = skip_blanks(rest);
    if (*rest == '(')
        rest = skip_blanks(rest + 1);
    if (*rest == '"' || *rest == '<') {
        size_t length = strcspn(rest + 1, *rest == '"' ? "\"\n" : ">\n");

        ES_PUSH(arena, &out->named, (es_include){es_intern_n(rest + 1, length), *rest == '"'});
    } else if (opens_directive(start, at)) {
        out->has_computed = true;
    }
}

es_includes es_includes_scan(es_arena *arena, const char *text, size_t size)
{
    es_includes found = {0};
    const char *start = es_after_byte_order_mark(text);

    /* A NUL in a source file is a blank to the compiler, so the search goes on after it. */
    for (const char *part = start; part < text + size; part += strlen(part) + 1)
        for (const char *at = part; (at = strstr(at, keyword)); at++)
            scan_one(arena, start, at, &found);
    return found;
}
