#include "base/lexer.h"

enum { END = -1, LONGEST_RAW_DELIMITER = 16 };

typedef struct lexer {
    const char *text;
    size_t size;
    size_t at;  /* never at a line splice */
    size_t end; /* just past the last character taken */
} lexer;

/* [lex.phases]: a backslash, perhaps blanks, and a line end vanish. */
static size_t skip_splices(const lexer *l, size_t at)
{
    while (at < l->size && l->text[at] == '\\') {
        size_t next = at + 1;
        while (next < l->size && (l->text[next] == ' ' || l->text[next] == '\t' || l->text[next] == '\r'))
            next++;
        if (next == l->size || l->text[next] != '\n')
            break;
        at = next + 1;
    }
    return at;
}

static int peek(const lexer *l, unsigned ahead)
{
    size_t at = l->at;

    for (; ahead && at < l->size; ahead--)
        at = skip_splices(l, at + 1);
    return at < l->size ? (unsigned char)l->text[at] : END;
}

static int take(lexer *l)
{
    if (l->at >= l->size)
        return END;
    int c = (unsigned char)l->text[l->at];
    l->end = l->at + 1;
    l->at = skip_splices(l, l->end);
    return c;
}

static bool take_text(lexer *l, const char *text)
{
    unsigned length = 0;

    for (; text[length]; length++) {
        if (peek(l, length) != text[length])
            return false;
    }
    while (length--)
        take(l);
    return true;
}

static bool is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static bool is_word_character(int c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' || c >= 0x80;
}

static void take_word(lexer *l)
{
    while (is_word_character(peek(l, 0)))
        take(l);
}

static void take_number(lexer *l)
{
    for (int last = take(l);; last = take(l)) {
        int c = peek(l, 0);
        bool is_sign = (c == '+' || c == '-') && (last == 'e' || last == 'E' || last == 'p' || last == 'P');
        if (!is_word_character(c) && c != '.' && !is_sign && !(c == '\'' && is_word_character(peek(l, 1))))
            return;
    }
}

/* An open quote, as in the prose of an `#error`, ends with its line. */
static void take_quoted(lexer *l)
{
    int quote = take(l);

    while (peek(l, 0) != END && peek(l, 0) != '\n' && peek(l, 0) != '\r') {
        int c = take(l);
        if (c == quote)
            return;
        if (c == '\\')
            take(l);
    }
}

static bool take_raw_string(lexer *l)
{
    const char *delimiter = l->text + l->at + 1, *limit = l->text + l->size;
    size_t length = 0;

    while (delimiter + length < limit && delimiter[length] != '(' && length <= LONGEST_RAW_DELIMITER)
        length++;
    if (length > LONGEST_RAW_DELIMITER)
        return false;
    for (const char *c = delimiter + length; c + length + 1 < limit; c++) {
        if (*c == ')' && memcmp(c + 1, delimiter, length) == 0 && c[length + 1] == '"') {
            l->at = (size_t)(c - l->text) + length + 1;
            take(l);
            return true;
        }
    }
    return false;
}

static void take_punctuation(lexer *l)
{
    static const char *const longer[] = {"<=>", "<<=", "...", "->*", "::", "->", "++", "--", "<<",
                                         "<=",  ">=",  "==",  "!=",  "&&", "||", "+=", "-=", "*=",
                                         "/=",  "%=",  "&=",  "|=",  "^=", ".*", "##"};

    for (size_t i = 0; i < ES_COUNT(longer); i++) {
        if (l->text[l->at] == longer[i][0] && take_text(l, longer[i]))
            return;
    }
    take(l);
}

static es_token_kind take_token(lexer *l)
{
    static const char *const encodings[] = {"u8", "u", "U", "L"};
    int first = peek(l, 0);

    if (is_digit(first) || (first == '.' && is_digit(peek(l, 1)))) {
        take_number(l);
        return ES_TOKEN_NUMBER;
    }
    if (!is_word_character(first) && first != '"' && first != '\'') {
        take_punctuation(l);
        return ES_TOKEN_PUNCTUATION;
    }
    for (size_t i = 0; i < ES_COUNT(encodings) && !take_text(l, encodings[i]);)
        i++;
    if (peek(l, 0) == 'R' && peek(l, 1) == '"') {
        take(l);
        if (take_raw_string(l))
            return ES_TOKEN_RAW_STRING;
    }
    int quote = peek(l, 0);
    if (quote == '"' || quote == '\'') {
        take_quoted(l);
        return quote == '"' ? ES_TOKEN_STRING : ES_TOKEN_CHARACTER;
    }
    take_word(l);
    return ES_TOKEN_WORD;
}

/* Passes over what can neither end a comment nor begin a splice. Most of a library's header is comments. */
static void skip_prose(lexer *l, char closer)
{
    size_t at = l->at;

    while (at < l->size && l->text[at] != closer && l->text[at] != '\\')
        at++;
    l->at = skip_splices(l, at);
}

/* Returns whether a line ended. */
static bool skip_blanks(lexer *l)
{
    bool line_ended = false;

    for (;;) {
        int c = peek(l, 0);
        if (c != END && c <= ' ') {
            line_ended |= take(l) == '\n';
        } else if (c == '/' && take_text(l, "//")) {
            for (skip_prose(l, '\n'); peek(l, 0) != END && peek(l, 0) != '\n'; skip_prose(l, '\n'))
                take(l);
        } else if (c == '/' && take_text(l, "/*")) {
            for (skip_prose(l, '*'); peek(l, 0) != END && !take_text(l, "*/"); skip_prose(l, '*'))
                take(l);
        } else {
            return line_ended;
        }
    }
}

static void set_text(es_arena *arena, const lexer *l, es_token *token)
{
    token->text = l->text + token->offset;
    token->length = token->end - token->offset;
    if (token->kind == ES_TOKEN_RAW_STRING || !memchr(token->text, '\n', token->length))
        return;
    char *joined = es_arena_alloc(arena, token->length);
    token->length = 0;
    for (size_t at = token->offset; at < token->end; at = skip_splices(l, at + 1))
        joined[token->length++] = l->text[at];
    token->text = joined;
}

es_tokens es_lex(es_arena *arena, const char *text, size_t size)
{
    lexer l = {.text = text, .size = size};
    es_tokens tokens = {0};
    uint32_t directive = ES_NO_TOKEN;

    l.at = skip_splices(&l, size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    for (;;) {
        if (skip_blanks(&l) || !tokens.count)
            directive = peek(&l, 0) == '#' ? tokens.count : ES_NO_TOKEN;
        if (peek(&l, 0) == END)
            return tokens;
        es_token token = {.offset = (uint32_t)l.at, .directive = directive};
        token.kind = take_token(&l);
        token.end = (uint32_t)l.end;
        set_text(arena, &l, &token);
        ES_PUSH(arena, &tokens, token);
    }
}

int es_token_nesting(const es_token *token)
{
    if (token->kind != ES_TOKEN_PUNCTUATION)
        return 0;
    char c = token->text[0];
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

uint32_t es_tokens_first_ending_after(const es_tokens *tokens, uint32_t offset)
{
    uint32_t low = 0, high = tokens->count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (tokens->items[middle].end <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

es_name es_tokens_text(const es_tokens *tokens, uint32_t first, uint32_t last)
{
    static const char ellipsis[] = "...";
    char line[ES_LONGEST_TOKENS_TEXT + 1];
    size_t size = 0;

    for (uint32_t i = first; i <= last && size < sizeof line; i++) {
        const es_token *token = &tokens->items[i];

        if (i > first && token[-1].end != token->offset)
            line[size++] = ' ';
        for (uint32_t k = 0; k < token->length && size < sizeof line; k++)
            line[size++] = (char)((unsigned char)token->text[k] < ' ' ? ' ' : token->text[k]);
    }
    if (size < sizeof line)
        return es_intern_n(line, size);
    size_t kept = ES_LONGEST_TOKENS_TEXT - strlen(ellipsis);
    while (kept && (line[kept] & 0xC0) == 0x80) /* inside a UTF-8 sequence */
        kept--;
    return es_intern_printf("%.*s%s", (int)kept, line, ellipsis);
}
