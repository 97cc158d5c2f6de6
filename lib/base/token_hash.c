/* These hashes are kept in baselines: changing the bytes below makes every row of every user `changed`. */
#include "base/token_hash.h"

#include "base/buffer.h"

#include <ctype.h>
#include <xxhash.h>

static size_t prefix_length(const es_token *literal)
{
    return (size_t)((const char *)memchr(literal->text, '"', literal->length) - literal->text);
}

static bool joins(const es_token *previous, const es_token *next)
{
    size_t prefix = next->kind == ES_TOKEN_STRING ? prefix_length(next) : 0;

    return previous->kind == ES_TOKEN_STRING && next->kind == ES_TOKEN_STRING &&
           previous->directive == next->directive &&
           (prefix == 0 || (prefix == prefix_length(previous) && memcmp(previous->text, next->text, prefix) == 0));
}

/* In `"\x1" "2"` the break ends an escape, and so is part of the meaning. */
static bool break_ends_escape(const es_token *previous, char next)
{
    const char *end = previous->text + previous->length - 1, *digits = end;

    while (digits > previous->text && isxdigit((unsigned char)digits[-1]))
        digits--;
    if (digits - previous->text >= 2 && digits[-1] == 'x' && digits[-2] == '\\')
        return isxdigit((unsigned char)next);
    bool is_short_octal = digits[-1] == '\\' && end > digits && end - digits < 3 && isdigit((unsigned char)*digits);
    return is_short_octal && next >= '0' && next <= '7';
}

static void append_joined(es_buffer *out, const es_token *previous, const es_token *token)
{
    size_t skipped = prefix_length(token) + 1;

    if (previous->length < prefix_length(previous) + 2 || skipped == token->length ||
        break_ends_escape(previous, token->text[skipped])) {
        es_buffer_append(out, token->text, token->length);
        return;
    }
    out->size--; /* the closing quote */
    es_buffer_append(out, token->text + skipped, token->length - skipped);
}

static void append_raw(es_buffer *out, const es_token *token)
{
    for (uint32_t i = 0; i < token->length; i++) {
        if (token->text[i] != '\r' || i + 1 == token->length || token->text[i + 1] != '\n')
            es_buffer_putc(out, token->text[i]);
    }
}

uint64_t es_hash_tokens(const es_token *tokens, size_t count, uint64_t seed)
{
    es_buffer out = {0};

    for (const es_token *token = tokens; token < tokens + count; token++) {
        if (token > tokens && joins(token - 1, token)) {
            append_joined(&out, token - 1, token);
            continue;
        }
        /* Where a directive ends is the one line end that matters. */
        es_buffer_putc(&out, token > tokens && token[-1].directive != token->directive ? '\n' : '\0');
        if (token->kind == ES_TOKEN_RAW_STRING)
            append_raw(&out, token);
        else
            es_buffer_append(&out, token->text, token->length);
    }
    uint64_t hash = XXH3_64bits_withSeed(es_buffer_text(&out), out.size, seed);
    es_buffer_free(&out);
    return hash;
}
