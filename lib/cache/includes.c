#include "cache/includes.h"

#include "base/text.h"

#include <ctype.h>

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
    return at == start || at[-1] == '\n' || at[-1] == '\r' || (at - start > 1 && es_has_prefix(at - 2, "*/"));
}

/* What follows the `#` of the directive that `at` lies in; "" when it lies in none. */
static const char *directive_around(const char *start, const char *at)
{
    for (; at > start; at--) {
        const char *line_end = at - 1 - (at - start > 1 && at[-1] == '\n' && at[-2] == '\r');

        if (*line_end != '\n' && *line_end != '\r')
            continue;
        if (line_end == start || line_end[-1] != '\\')
            break;
        at = line_end;
    }
    at += strcspn(at, "#\n");
    return *at == '#' ? skip_blanks(at + 1) : "";
}

static bool follows_word(const char *start, const char *at, const char *word)
{
    size_t length = strlen(word);

    at = back_over_blanks(start, at);
    if (at > start && at[-1] == '(')
        at = back_over_blanks(start, at - 1);
    return (size_t)(at - start) > length && memcmp(at - length, word, length) == 0 &&
           !isalnum((unsigned char)at[-1 - (long)length]) && at[-1 - (long)length] != '_';
}

static bool has_parameters(const char *macro)
{
    return macro[strcspn(macro, "( \t")] == '(';
}

/* `at` is the keyword, and `operand` what follows it and its parenthesis. In a macro's body, even `<name>` may hold a
 * parameter. */
static bool is_computed_query(const char *start, const char *at, const char *operand)
{
    static const char prefix[] = "__has_";

    if (*operand == '"' || (size_t)(at - start) < strlen(prefix) || !es_has_prefix(at - strlen(prefix), prefix))
        return false;
    at -= strlen(prefix);
    if (follows_word(start, at, "defined") || follows_word(start, at, "define"))
        return false;
    const char *directive = directive_around(start, at);
    if (es_has_prefix(directive, "define"))
        return *operand != '<' || has_parameters(skip_blanks(directive + strlen("define")));
    return *operand != '<' && !es_has_prefix(directive, "ifdef") && !es_has_prefix(directive, "ifndef") &&
           (es_has_prefix(directive, "if") || es_has_prefix(directive, "elif"));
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
    out->has_computed_query |= is_computed_query(start, at, rest);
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
