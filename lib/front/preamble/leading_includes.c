#include "front/preamble/leading_includes.h"

#include "base/lexer.h"

#include <strings.h>
#include <xxhash.h>

/* clang-format off */
const char *const es_standard_headers[] = {
    "algorithm", "any", "array", "atomic", "barrier", "bit", "bitset", "charconv", "chrono", "codecvt", "compare",
    "complex", "concepts", "condition_variable", "coroutine", "deque", "exception", "expected", "filesystem", "format",
    "forward_list", "fstream", "functional", "future", "initializer_list", "iomanip", "ios", "iosfwd", "iostream",
    "istream", "iterator", "latch", "limits", "list", "locale", "map", "memory", "memory_resource", "mutex", "new",
    "numbers", "numeric", "optional", "ostream", "print", "queue", "random", "ranges", "ratio", "regex",
    "scoped_allocator", "semaphore", "set", "shared_mutex", "source_location", "span", "sstream", "stack", "stdexcept",
    "stop_token", "streambuf", "string", "string_view", "system_error", "thread", "tuple", "type_traits", "typeindex",
    "typeinfo", "unordered_map", "unordered_set", "utility", "valarray", "variant", "vector",
    "cctype", "cerrno", "cfenv", "cfloat", "cinttypes", "climits", "clocale", "cmath", "csetjmp", "csignal", "cstdarg",
    "cstddef", "cstdint", "cstdio", "cstdlib", "cstring", "ctime", "cwchar", "cwctype",
    "ctype.h", "errno.h", "fenv.h", "float.h", "inttypes.h", "limits.h", "locale.h", "math.h", "setjmp.h", "signal.h",
    "stdarg.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h", "time.h", "wchar.h", "wctype.h", NULL,
};
/* clang-format on */

bool es_header_is_standard(const char *name)
{
    for (const char *const *standard = es_standard_headers; *standard; standard++)
        if (strcmp(*standard, name) == 0)
            return true;
    return false;
}

typedef struct reader {
    const char *text;
    es_tokens tokens;
    uint32_t at, end; /* what is left to read */
} reader;

/* The number of tokens in the directive that begins at `at`; 0 when none does. */
static uint32_t directive_length(const reader *r, uint32_t at)
{
    uint32_t end = at;

    while (end < r->end && r->tokens.items[end].directive == at)
        end++;
    return end - at;
}

static bool is_directive(const reader *r, uint32_t at, const char *keyword)
{
    return at + 1 < r->end && r->tokens.items[at + 1].directive == at && es_token_is(&r->tokens.items[at + 1], keyword);
}

/* NAME of `#keyword NAME`; NULL when something else is at `at`. */
static es_name operand_of(const reader *r, uint32_t at, const char *keyword)
{
    if (!is_directive(r, at, keyword) || directive_length(r, at) != 3 || r->tokens.items[at + 2].kind != ES_TOKEN_WORD)
        return NULL;
    return es_intern_n(r->tokens.items[at + 2].text, r->tokens.items[at + 2].length);
}

/* The first `#else`, `#elif` or `#endif` of the conditional that begins at `r->at`. */
static uint32_t end_of_branch(const reader *r)
{
    unsigned depth = 0;

    for (uint32_t at = r->at + 1; at + 1 < r->end; at++) {
        const es_token *keyword = &r->tokens.items[at + 1];

        if (keyword->directive != at || keyword->length < 2)
            continue;
        if (strncmp(keyword->text, "if", 2) == 0)
            depth++;
        else if (es_token_is(keyword, "endif") ? !depth-- : !depth && strncmp(keyword->text, "el", 2) == 0)
            return at;
    }
    return r->end;
}

static void take_pragma_once(reader *r, es_leading_includes *leading)
{
    if (operand_of(r, r->at, "pragma") == es_intern("once")) {
        leading->is_guarded = true;
        r->at += 3;
    }
}

/* A setting, such as _GLIBCXX_DEBUG, can be written like a guard. Other headers read it, even by pasting its name. */
static bool is_named_like_a_guard(es_name macro)
{
    static const char *const words[] = {"H", "HH", "HPP", "HXX", "INCLUDED", "GUARD"};

    for (const char *word = macro; *word; word += strspn(word, "_")) {
        size_t length = strcspn(word, "_");

        for (size_t i = 0; i < ES_COUNT(words); i++)
            if (strlen(words[i]) == length && strncasecmp(word, words[i], length) == 0)
                return true;
        word += length;
    }
    return false;
}

/* `#ifndef GUARD`, `#define GUARD` with or without a number, and an `#endif` that ends the file. */
static void take_guard(reader *r, es_leading_includes *leading)
{
    es_name guard = operand_of(r, r->at, "ifndef");
    uint32_t define = r->at + 3;

    if (!guard || !is_directive(r, define, "define"))
        return;
    uint32_t length = directive_length(r, define), last = end_of_branch(r);
    if ((length != 3 && (length != 4 || r->tokens.items[define + 3].kind != ES_TOKEN_NUMBER)) ||
        !es_token_is(&r->tokens.items[define + 2], guard) || !is_directive(r, last, "endif") ||
        last + directive_length(r, last) != r->end)
        return;
    leading->guard = guard;
    leading->is_guarded = true;
    leading->has_content = !is_named_like_a_guard(guard);
    r->at = define + length;
    r->end = last;
}

static bool take_include(es_arena *arena, reader *r, es_name condition, es_leading_includes *leading)
{
    uint32_t length = directive_length(r, r->at);

    if (length < 3 || !is_directive(r, r->at, "include"))
        return false;
    const es_token *tokens = &r->tokens.items[r->at];
    const char *open = r->text + tokens[2].offset, *close = open + 1 + strcspn(open + 1, "\">\\\n");
    if ((*open != '"' && *open != '<') || *close != (*open == '<' ? '>' : '"') ||
        close + 1 != r->text + tokens[length - 1].end)
        return false;
    ES_PUSH(
        arena, &leading->includes,
        (es_include_line){es_intern_n(open + 1, (size_t)(close - open - 1)), *open == '"', tokens->offset, condition});
    r->at += length;
    return true;
}

/* `#ifdef NAME` or `#ifndef NAME` around nothing but includes. */
static bool take_conditional(es_arena *arena, reader *r, es_leading_includes *leading)
{
    es_name condition = operand_of(r, r->at, is_directive(r, r->at, "ifdef") ? "ifdef" : "ifndef");

    if (!condition)
        return false;
    r->at += 3;
    while (take_include(arena, r, condition, leading))
        continue;
    if (!is_directive(r, r->at, "endif"))
        return false;
    r->at += directive_length(r, r->at);
    return true;
}

/* Our lexer ends no line at a lone CR, and the compiler does. */
static bool has_odd_bytes(const char *text, size_t size)
{
    for (const char *at = text; (at = strchr(at, '\r')); at++)
        if (at[1] != '\n')
            return true;
    return strlen(text) != size;
}

es_leading_includes es_leading_includes_read(es_arena *arena, const char *text, size_t size)
{
    es_arena scratch = {0};
    es_leading_includes leading = {.digest = XXH3_64bits(text, size)};
    reader r = {.text = text, .tokens = es_lex(&scratch, text, size)};

    r.end = r.tokens.count;
    take_pragma_once(&r, &leading);
    take_guard(&r, &leading);
    take_pragma_once(&r, &leading);
    while (r.at < r.end && !leading.has_content)
        leading.has_content = !take_include(arena, &r, NULL, &leading) && !take_conditional(arena, &r, &leading);
    leading.is_position_dependent =
        has_odd_bytes(text, size) || strstr(text, "include_next") || strstr(text, "system_header");
    es_arena_free(&scratch);
    return leading;
}
