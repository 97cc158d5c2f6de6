#include "project/directives.h"

#include "base/lexer.h"

/* The number of tokens in the directive that begins at `at`; 0 when none does. */
static uint32_t directive_length(const es_tokens *tokens, uint32_t at)
{
    uint32_t end = at;

    while (end < tokens->count && tokens->items[end].directive == at)
        end++;
    return end - at;
}

/* NULL unless a header's name begins at `token`. */
static const char *header_at(es_arena *arena, const char *text, const es_token *token)
{
    const char *start = text + token->offset;

    if (*start != '"' && *start != '<')
        return NULL;
    return es_arena_strndup(arena, start, 1 + strcspn(start + 1, *start == '"' ? "\"\r\n" : ">\r\n"));
}

es_strings es_directives_headers(es_arena *arena, const char *text, size_t size)
{
    es_tokens tokens = es_lex(arena, text, size);
    es_strings headers = {0};

    for (uint32_t at = 0; at < tokens.count; at++) {
        const es_token *directive = &tokens.items[at];
        uint32_t length = directive_length(&tokens, at);
        const char *header = NULL;

        if (length > 2 && es_token_is(&directive[1], "include"))
            header = header_at(arena, text, &directive[2]);
        else if (length > 3 && es_token_is(&directive[1], "define"))
            header = header_at(arena, text, &directive[3]);
        if (header)
            ES_PUSH(arena, &headers, header);
    }
    return headers;
}

/* A script's or a makefile's first comment looks like a directive too, so the operand counts. */
bool es_directives_begin_header(const char *text, size_t size)
{
    es_arena scratch = {0};
    es_tokens tokens = memchr(text, 0, size) ? (es_tokens){0} : es_lex(&scratch, text, size);
    const es_token *first = tokens.items;
    uint32_t length = directive_length(&tokens, 0);
    bool begins = length > 2 && ((es_token_is(&first[1], "pragma") && es_token_is(&first[2], "once")) ||
                                 (es_token_is(&first[1], "ifndef") && length == 3) ||
                                 (es_token_is(&first[1], "if") && es_token_is(&first[2], "!")) ||
                                 (es_token_is(&first[1], "include") && header_at(&scratch, text, &first[2])));

    es_arena_free(&scratch);
    return begins;
}
