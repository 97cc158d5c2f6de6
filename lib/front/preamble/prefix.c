#include "front/preamble/prefix.h"

#include "base/lexer.h"

/* Sets how the directive changes the depth of conditionals. False for one, such as a pragma or `#line`, whose effect
 * may not reach past the end of a precompiled header. */
static bool read_keyword(const es_token *keyword, int *nesting)
{
    static const struct {
        const char *keyword;
        int nesting;
    } known[] = {{"include", 0}, {"define", 0}, {"undef", 0}, {"error", 0}, {"if", 1},
                 {"ifdef", 1},   {"ifndef", 1}, {"elif", 0},  {"else", 0},  {"endif", -1}};

    for (size_t i = 0; i < ES_COUNT(known); i++) {
        if (es_token_is(keyword, known[i].keyword)) {
            *nesting = known[i].nesting;
            return true;
        }
    }
    return false;
}

/* Our lexer ends no line at a lone CR, and the compiler does. */
static bool has_lone_return(const char *text, size_t size)
{
    for (size_t at = 0; at + 1 < size; at++)
        if (text[at] == '\r' && text[at + 1] != '\n')
            return true;
    return false;
}

size_t es_prefix_size(const char *text, size_t size)
{
    es_arena scratch = {0};
    es_tokens tokens = es_lex(&scratch, text, size);
    size_t end = 0;
    int depth = 0, nesting;

    for (uint32_t at = 0; at + 1 < tokens.count && tokens.items[at + 1].directive == at;) {
        uint32_t first = at;

        if (!read_keyword(&tokens.items[at + 1], &nesting))
            break;
        while (at < tokens.count && tokens.items[at].directive == first)
            at++;
        depth += nesting;
        if (depth == 0)
            end = tokens.items[at - 1].end;
    }
    es_arena_free(&scratch);
    return has_lone_return(text, end) ? 0 : end;
}
