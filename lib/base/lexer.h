/* Splits a file into preprocessing tokens, without comments. libclang's tokens cost a call each for their offset and
 * text, and say nothing of directives. */
#ifndef ES_BASE_LEXER_H
#define ES_BASE_LEXER_H

#include "base/name.h"

#include <stdbool.h>

typedef enum es_token_kind {
    ES_TOKEN_WORD,
    ES_TOKEN_NUMBER,
    ES_TOKEN_CHARACTER,
    ES_TOKEN_STRING,
    ES_TOKEN_RAW_STRING,
    ES_TOKEN_PUNCTUATION, /* `>>` is two of them */
} es_token_kind;

#define ES_NO_TOKEN UINT32_MAX

typedef struct es_token {
    const char *text; /* without line splices; not NUL-terminated */
    uint32_t length;
    uint32_t offset, end; /* in the file */
    uint32_t directive;   /* the index of the `#` that begins its directive, or ES_NO_TOKEN */
    es_token_kind kind;
} es_token;

typedef ES_ARRAY(es_token) es_tokens;

/* The tokens point into `text`, which must outlive them. Any bytes are accepted. */
es_tokens es_lex(es_arena *arena, const char *text, size_t size);

static inline bool es_token_is(const es_token *token, const char *text)
{
    return token->text[0] == text[0] && token->length == strlen(text) && memcmp(token->text, text, token->length) == 0;
}

/* 1 for `(`, `[` and `{`; -1 for their partners; else 0. */
int es_token_nesting(const es_token *token);

/* The index of the first token that ends after `offset`. */
uint32_t es_tokens_first_ending_after(const es_tokens *tokens, uint32_t offset);

enum { ES_LONGEST_TOKENS_TEXT = 100 };

/* The tokens on one line, with one space for each gap. A text that would be longer than the limit ends in `...`. */
es_name es_tokens_text(const es_tokens *tokens, uint32_t first, uint32_t last);

#endif
