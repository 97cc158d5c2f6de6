/* Tokens alone cannot give a certain answer. In doubt the answer is that the function is there, which keeps its row. */
#include "audit/unparsed.h"

#include "base/lexer.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/token_hash.h"

#include <ctype.h>

/* Shorter bodies, such as `{}` and `{0}`, are initialisers too. */
enum { SHORTEST_TELLING_BODY = 6 };

typedef ES_ARRAY(uint32_t) positions;

struct es_unparsed {
    es_arena *arena;
    es_tokens tokens;
    uint32_t *partners; /* of each opening bracket; the number of tokens when it is not closed */
    es_map bodies;      /* its keys are the hashes of what lies between braces */
    es_map heads;       /* from a name to the `positions` of the `(` after it, where a body follows the parameters */
    es_names macro_arguments; /* the words given to macros outside functions, which may paste them into names */
};

static bool is_at(const es_unparsed *code, uint32_t at, const char *text)
{
    return at < code->tokens.count && es_token_is(&code->tokens.items[at], text);
}

static es_name text_of(const es_token *token)
{
    return es_intern_n(token->text, token->length);
}

static es_tokens outside(es_arena *arena, const es_blob *file, const es_definition_list *compiled)
{
    es_tokens all = es_lex(arena, file->text, file->size);
    es_map covered = {0};
    es_tokens rest = {0};
    uint32_t line = 1;
    uint32_t at = 0;

    ES_EACH(definition, compiled)
        for (uint32_t own = (*definition)->first_line; own && own <= (*definition)->end_line; own++)
            es_map_put_id(arena, &covered, own, *definition);
    ES_EACH(token, &all) {
        for (; at < token->offset; at++)
            line += file->text[at] == '\n' || (file->text[at] == '\r' && file->text[at + 1] != '\n');
        if (token->directive == ES_NO_TOKEN && !es_map_get_id(&covered, line))
            ES_PUSH(arena, &rest, *token);
    }
    return rest;
}

static void pair_brackets(es_unparsed *code)
{
    positions open = {0};

    code->partners = ES_NEW_ARRAY(code->arena, uint32_t, code->tokens.count);
    for (uint32_t at = 0; at < code->tokens.count; at++) {
        int nesting = es_token_nesting(&code->tokens.items[at]);

        code->partners[at] = code->tokens.count;
        if (nesting > 0)
            ES_PUSH(code->arena, &open, at);
        else if (nesting < 0 && open.count)
            code->partners[open.items[--open.count]] = at;
    }
}

static bool has_body_after(const es_unparsed *code, uint32_t open)
{
    uint32_t at = code->partners[open] + 1;

    for (uint32_t steps = 0; at < code->tokens.count && steps < ES_LONGEST_DECLARATOR_TAIL; at++, steps++) {
        int nesting = es_token_nesting(&code->tokens.items[at]);

        if (is_at(code, at, "{"))
            return true;
        if (nesting < 0 || is_at(code, at, ";") || is_at(code, at, "=") || is_at(code, at, "namespace") ||
            is_at(code, at, "class") || is_at(code, at, "struct"))
            return false;
        at = nesting > 0 ? code->partners[at] : at;
    }
    return false;
}

/* The name before the `(` at `open`. All operators share one, as do lambdas. NULL when there is none. */
static es_name name_before(const es_unparsed *code, uint32_t open)
{
    for (uint32_t back = 1; back <= open && back <= ES_LONGEST_OPERATOR_NAME && !is_at(code, open - back, ";") &&
                            !is_at(code, open - back, "}");
         back++)
        if (is_at(code, open - back, "operator"))
            return es_intern("operator");
    if (open && is_at(code, open - 1, "]"))
        return es_intern("lambda");
    uint32_t at = open;
    for (int depth = 0; at && (depth || is_at(code, at - 1, ">")); at--) /* `f<int>(` */
        depth += is_at(code, at - 1, ">") - is_at(code, at - 1, "<");
    if (!at || code->tokens.items[at - 1].kind != ES_TOKEN_WORD)
        return NULL;
    es_name word = text_of(&code->tokens.items[at - 1]);
    return at > 1 && is_at(code, at - 2, "~") ? es_intern_printf("~%s", word) : word;
}

static bool is_macro_name(es_name name)
{
    for (const char *at = name; *at; at++)
        if (islower((unsigned char)*at))
            return false;
    return strlen(name) > 2;
}

static void note_parenthesis(es_unparsed *code, uint32_t open)
{
    es_name name = name_before(code, open);

    if (!name)
        return;
    for (uint32_t at = open + 1; is_macro_name(name) && at < code->partners[open]; at++)
        if (code->tokens.items[at].kind == ES_TOKEN_WORD && code->tokens.items[at].length > 2)
            ES_PUSH(code->arena, &code->macro_arguments, text_of(&code->tokens.items[at]));
    if (!has_body_after(code, open))
        return;
    positions *known = es_map_ensure(code->arena, &code->heads, name, sizeof *known);
    ES_PUSH(code->arena, known, open);
}

es_unparsed *es_unparsed_read(es_arena *arena, const es_blob *file, const es_definition_list *compiled)
{
    es_unparsed *code = ES_NEW(arena, es_unparsed);

    *code = (es_unparsed){.arena = arena, .tokens = outside(arena, file, compiled)};
    pair_brackets(code);
    for (uint32_t at = 0; at < code->tokens.count; at++) {
        uint32_t length = code->partners[at] - at + 1;

        if (is_at(code, at, "("))
            note_parenthesis(code, at);
        else if (is_at(code, at, "{") && code->partners[at] < code->tokens.count && length >= SHORTEST_TELLING_BODY)
            es_map_put_id(arena, &code->bodies, es_hash_tokens(&code->tokens.items[at], length, 0), code);
    }
    return code;
}

/* Of the list that opens at `open`. A `<` in a default argument makes the count too low. */
static uint32_t count_parameters(const es_unparsed *code, uint32_t open)
{
    uint32_t close = open < code->tokens.count ? code->partners[open] : open;
    uint32_t count = open + 1 < close && !(is_at(code, open + 1, "void") && open + 2 == close);
    int depth = 0;

    for (uint32_t at = open + 1; at < close; at++) {
        depth += es_token_nesting(&code->tokens.items[at]) + is_at(code, at, "<") - (depth && is_at(code, at, ">"));
        count += !depth && is_at(code, at, ",");
    }
    return count;
}

/* An id spells its parameters' types as the source does, which also has their names and defaults. */
static bool has_parameters(const es_unparsed *code, uint32_t open, const es_unparsed *id, uint32_t id_open)
{
    uint32_t at = open + 1;

    if (count_parameters(code, open) != count_parameters(id, id_open))
        return false;
    for (uint32_t i = id_open + 1; i < id->tokens.count && i < id->partners[id_open]; i++) {
        if (id->tokens.items[i].kind != ES_TOKEN_WORD || is_at(id, i, "const") || is_at(id, i, "void"))
            continue;
        while (at < code->partners[open] && text_of(&code->tokens.items[at]) != text_of(&id->tokens.items[i]))
            at++;
        if (at++ >= code->partners[open])
            return false;
    }
    return true;
}

/* `B::f(` does not define `A::f`. */
static bool has_scope(const es_unparsed *code, uint32_t open, const char *id)
{
    bool is_qualified = open >= 3 && is_at(code, open - 2, "::") && code->tokens.items[open - 3].kind == ES_TOKEN_WORD;

    return !is_qualified || strstr(id, es_intern_printf("%s::", text_of(&code->tokens.items[open - 3])));
}

/* Reads an id as code. `*open` is where its parameters begin. */
static es_unparsed read_id(es_arena *arena, const char *id, uint32_t *open)
{
    es_unparsed signature = {.arena = arena, .tokens = es_lex(arena, id, strlen(id))};

    pair_brackets(&signature);
    for (*open = 0; *open < signature.tokens.count; ++*open)
        if (is_at(&signature, *open, "(") && !(*open && is_at(&signature, *open - 1, "operator")))
            break;
    return signature;
}

bool es_unparsed_defines(const es_unparsed *code, const char *id, uint64_t body_hash)
{
    es_arena scratch = {0};
    uint32_t open;
    es_unparsed signature = read_id(&scratch, id, &open);
    es_name name = name_before(&signature, open);
    const positions *heads = name ? es_map_get(&code->heads, name) : NULL;
    bool is_found = body_hash && es_map_get_id(&code->bodies, body_hash);

    for (uint32_t i = 0; heads && i < heads->count; i++)
        is_found |= has_scope(code, heads->items[i], id) && has_parameters(code, heads->items[i], &signature, open);
    es_arena_free(&scratch);
    return is_found;
}

bool es_unparsed_may_paste(const es_unparsed *code, const char *id)
{
    es_arena scratch = {0};
    uint32_t open;
    es_unparsed signature = read_id(&scratch, id, &open);
    es_name name = name_before(&signature, open);
    bool is_found = false;

    ES_EACH(word, &code->macro_arguments)
        is_found |= name && strstr(name, *word);
    es_arena_free(&scratch);
    return is_found;
}

/* A header of C defines its functions `static`, since C has no other way to define one in every unit. */
bool es_unparsed_has_cpp_functions(const es_unparsed *code, const char *path)
{
    static const char *const signs[] = {"::", "namespace", "class", "template", "new", "throw", "try", "operator"};
    bool is_cpp = !es_has_suffix(path, ".h");
    bool has_static = false;

    ES_EACH(token, &code->tokens) {
        has_static |= es_token_is(token, "static");
        for (size_t i = 0; !is_cpp && i < ES_COUNT(signs); i++)
            is_cpp = es_token_is(token, signs[i]);
    }
    return (is_cpp || !has_static) && code->heads.count;
}

bool es_unparsed_differ(const es_blob *a, const es_blob *b)
{
    es_arena scratch = {0};

    if (!a->text || !b->text)
        return a->text != b->text;
    es_tokens left = es_lex(&scratch, a->text, a->size);
    es_tokens right = es_lex(&scratch, b->text, b->size);
    bool differ = es_hash_tokens(left.items, left.count, 0) != es_hash_tokens(right.items, right.count, 0);

    es_arena_free(&scratch);
    return differ;
}
