#include "declared/scan.h"

#include "base/lexer.h"

#include <strings.h>

typedef struct scanner {
    es_arena *arena;
    const es_rules *rules;
    const es_blob *source;
    es_tokens tokens; /* without directives */
    es_names scopes;  /* for each open brace, the qualified name so far */
    es_name head;     /* the class or namespace whose brace comes next */
    es_location at;   /* as of `counted` */
    uint32_t counted;
    es_scanned out;
} scanner;

static es_name text_of(const es_token *token)
{
    return es_intern_n(token->text, token->length);
}

static bool is_at(const scanner *s, uint32_t index, const char *text)
{
    return index < s->tokens.count && es_token_is(&s->tokens.items[index], text);
}

static es_name qualified(const scanner *s, es_name name)
{
    es_name outer = s->scopes.count ? s->scopes.items[s->scopes.count - 1] : NULL;

    if (!outer || !name)
        return name ? name : outer;
    return es_intern_printf("%s::%s", outer, name);
}

static es_location place_of(scanner *s, uint32_t index)
{
    for (; s->counted < s->tokens.items[index].offset; s->counted++)
        s->at.line += s->source->text[s->counted] == '\n';
    return s->at;
}

/* The index of the bracket that closes the one at `open`, or the number of tokens. */
static uint32_t partner(const scanner *s, uint32_t open)
{
    for (int depth = 0; open < s->tokens.count; open++) {
        depth += es_token_nesting(&s->tokens.items[open]);
        if (depth <= 0)
            break;
    }
    return open;
}

/* The last word before `;`, `=`, `{`, `:`, `[` or `(`, outside template arguments. `*end` is where that stands. */
static es_name declared_name(const scanner *s, uint32_t index, uint32_t *end)
{
    es_name name = NULL;
    int angles = 0;

    for (; index < s->tokens.count; index++) {
        const es_token *token = &s->tokens.items[index];

        angles += es_token_is(token, "<") - es_token_is(token, ">");
        if (es_token_is(token, "[") && is_at(s, index + 1, "["))
            index = partner(s, index);
        else if (es_token_is(token, "alignas"))
            index = partner(s, index + 1);
        else if (es_token_is(token, ";") || (angles <= 0 && token->length == 1 && strchr("={:[(", token->text[0])))
            break;
        else if (angles <= 0 && token->kind == ES_TOKEN_WORD && !es_token_is(token, "final"))
            name =
                name && is_at(s, index - 1, "::") ? es_intern_printf("%s::%s", name, text_of(token)) : text_of(token);
    }
    *end = index;
    return name;
}

/* What follows a key: `= Gte0`, `= "Range[1, 9]"`, `= Range[1, 9]`, or nothing. */
static es_name value_after(const scanner *s, uint32_t key, uint32_t close)
{
    es_name value = es_intern("");
    int depth = 0;

    for (uint32_t i = key + 2; is_at(s, key + 1, "=") && i < close; i++) {
        const es_token *token = &s->tokens.items[i];

        if (token->kind == ES_TOKEN_STRING && token->length >= 2)
            return es_intern_n(token->text + 1, token->length - 2);
        depth += es_token_nesting(token);
        if (depth < 0 || (!depth && es_token_is(token, ",")))
            break;
        value = es_intern_printf("%s%s", value, text_of(token));
    }
    return value;
}

/* MACRO(..., meta = (KEY = VALUE)) int member; */
static void read_annotation(scanner *s, uint32_t macro, const char *key)
{
    uint32_t close = partner(s, macro + 1);
    uint32_t end;

    for (uint32_t i = macro + 2; i < close; i++) {
        if (is_at(s, i - 1, "=") || strcasecmp(text_of(&s->tokens.items[i]), key) != 0)
            continue;
        es_name name = declared_name(s, close + 1, &end);
        if (name)
            ES_PUSH(
                s->arena, &s->out.annotations,
                (es_annotation){place_of(s, macro), qualified(s, name), is_at(s, end, "("), value_after(s, i, close)});
        return;
    }
}

/* Steps = {First, Second}; Steps[] = {...}; Steps{{...}}; Steps = to_array({...}) */
static void read_steps(scanner *s, uint32_t index)
{
    es_step_list list = {.owner = qualified(s, NULL)};
    es_name step = NULL;

    if (!list.owner || !(is_at(s, index + 1, "=") || is_at(s, index + 1, "{") || is_at(s, index + 1, "[")))
        return;
    while (index < s->tokens.count && !is_at(s, index, "{") && !is_at(s, index, ";"))
        index++;
    for (uint32_t close = partner(s, index); index < close && close < s->tokens.count;) {
        const es_token *token = &s->tokens.items[++index];

        if (token->kind != ES_TOKEN_PUNCTUATION) {
            step = text_of(token);
        } else if (step && (es_token_is(token, ",") || index == close)) {
            ES_PUSH(s->arena, &list.steps, step);
            step = NULL;
        }
    }
    if (list.steps.count)
        ES_PUSH(s->arena, &s->out.step_lists, list);
}

static void read_token(scanner *s, uint32_t index)
{
    uint32_t end;

    if (is_at(s, index, "{")) {
        ES_PUSH(s->arena, &s->scopes, qualified(s, s->head));
        s->head = NULL;
    } else if (is_at(s, index, "}")) {
        s->scopes.count -= s->scopes.count > 0;
    } else if (is_at(s, index, ";")) {
        s->head = NULL;
    } else if (is_at(s, index, "class") || is_at(s, index, "struct") || is_at(s, index, "union") ||
               (is_at(s, index, "namespace") && !is_at(s, index - 1, "inline"))) {
        s->head = declared_name(s, index + 1, &end);
    }
    ES_EACH(rule, &s->rules->annotations)
        if (is_at(s, index, rule->macro) && is_at(s, index + 1, "("))
            read_annotation(s, index, rule->key);
    ES_EACH(rule, &s->rules->checklists)
        if (is_at(s, index, rule->steps))
            read_steps(s, index);
}

es_scanned es_scan_declarations(es_arena *arena, const es_rules *rules, es_name file, const es_blob *source)
{
    es_tokens all = es_lex(arena, source->text, source->size);
    scanner s = {.arena = arena, .rules = rules, .source = source, .at = {file, 1, 1}};

    ES_EACH(token, &all) {
        if (token->directive == ES_NO_TOKEN)
            ES_PUSH(arena, &s.tokens, *token);
        else if (token->kind == ES_TOKEN_STRING && token->length > 2 && es_token_is(token - 1, "include"))
            ES_PUSH(arena, &s.out.includes, es_intern_n(token->text + 1, token->length - 2));
    }
    for (uint32_t i = 0; i < s.tokens.count; i++)
        read_token(&s, i);
    return s.out;
}
