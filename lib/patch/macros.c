#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for memmem */
#include "patch/macros.h"

#include "base/limits.h"

/* A `#define` or an `#undef`. */
typedef struct macro {
    es_name name, file;
    const es_token *start, *end; /* what follows the name */
    bool has_parameters;
    es_names conditions; /* the words that the conditionals around it test */
} macro;

typedef ES_ARRAY(const macro *) macro_list;

struct es_macros {
    es_arena *arena;
    const es_blobs *files;
    bool *is_read;     /* by file */
    es_map sought;     /* the words whose files have all been read */
    es_map by_name;    /* -> macro_list */
    es_map by_word;    /* a word in a definition -> macro_list */
    es_map line_bound; /* the words whose meaning depends on their line */
    es_map counting;   /* those that use __COUNTER__ */
};

static es_name word_of(const es_token *token)
{
    return token->kind == ES_TOKEN_WORD ? es_intern_n(token->text, token->length) : NULL;
}

/* ---- Reading ---- */

static void file_under(es_macros *m, es_map *map, es_name word, const macro *added)
{
    macro_list *list = es_map_ensure(m->arena, map, word, sizeof *list);

    if (!list->count || list->items[list->count - 1] != added)
        ES_PUSH(m->arena, list, added);
}

static void add_macro(es_macros *m, es_name file, const es_token *name, const es_token *end, const es_names *conditions)
{
    macro *added = ES_NEW(m->arena, macro);
    bool has_parameters = name + 1 < end && es_token_is(name + 1, "(") && name[1].offset == name->end;

    *added = (macro){word_of(name), file, name + 1, end, has_parameters, *conditions};
    ES_MOVE_ITEMS(m->arena, &added->conditions);
    file_under(m, &m->by_name, added->name, added);
    for (const es_token *token = added->start; token < end; token++)
        if (word_of(token))
            file_under(m, &m->by_word, word_of(token), added);
}

static bool starts_with(const es_token *keyword, const char *prefix)
{
    return keyword->length >= strlen(prefix) && memcmp(keyword->text, prefix, strlen(prefix)) == 0;
}

static void read_file(es_macros *m, const es_blob *file)
{
    es_tokens tokens = es_lex(m->arena, file->text, file->size);
    es_names conditions = {0};
    es_numbers open = {0}; /* for each conditional, how many conditions came before it */

    for (uint32_t start = 0, end; start + 1 < tokens.count; start = end) {
        const es_token *keyword = &tokens.items[start + 1];

        for (end = start + 1; end < tokens.count && tokens.items[end].directive == start;)
            end++;
        if (keyword->directive != start)
            continue;
        if (starts_with(keyword, "if"))
            ES_PUSH(m->arena, &open, conditions.count);
        if (es_token_is(keyword, "endif") && open.count)
            conditions.count = open.items[--open.count];
        for (uint32_t i = start + 2; i < end && (starts_with(keyword, "if") || starts_with(keyword, "elif")); i++)
            if (word_of(&tokens.items[i]))
                ES_PUSH(m->arena, &conditions, word_of(&tokens.items[i]));
        if ((es_token_is(keyword, "define") || es_token_is(keyword, "undef")) && start + 2 < end &&
            word_of(keyword + 1))
            add_macro(m, es_intern(file->path), keyword + 1, tokens.items + end, &conditions);
    }
}

/* Most files are the system's, and need no lexing, since they lack the word. */
static macro_list find(es_macros *m, const es_map *map, es_name word)
{
    bool is_new = es_map_add(m->arena, &m->sought, word);

    for (uint32_t i = 0; is_new && i < m->files->count; i++) {
        const es_blob *file = &m->files->items[i];

        if (!m->is_read[i] && memmem(file->text, file->size, word, strlen(word))) {
            m->is_read[i] = true;
            read_file(m, file);
        }
    }
    const macro_list *found = es_map_get(map, word);

    return found ? *found : (macro_list){0};
}

es_macros *es_macros_new(es_arena *arena, const es_blobs *files)
{
    es_macros *m = ES_NEW(arena, es_macros);

    *m = (es_macros){.arena = arena, .files = files, .is_read = ES_NEW_ARRAY(arena, bool, files->count)};
    return m;
}

/* ---- Line numbers ---- */

static bool is_any_of(const es_token *token, const char *bytes)
{
    return token->length == 1 && strchr(bytes, token->text[0]);
}

/* The bracket of the list that holds `token`, and how many commas lie between. NULL when there is none, or the list
 * may be one of template arguments. */
static const es_token *list_around(const es_token *first, const es_token *token, uint32_t *commas)
{
    *commas = 0;
    for (int depth = 0; token-- > first;) {
        depth -= es_token_nesting(token);
        if (depth < 0)
            return token;
        if (!depth && es_token_is(token, "<"))
            break;
        *commas += !depth && es_token_is(token, ",");
    }
    return NULL;
}

/* NULL when the macro has no such parameter, or takes a variable number before it. */
static es_name parameter_of(const macro *defined, uint32_t index)
{
    const es_token *token = defined->start + 1;

    for (; defined->has_parameters && token + 1 < defined->end && word_of(token) && is_any_of(token + 1, ",)");
         token += 2) {
        if (!index--)
            return word_of(token);
        if (es_token_is(token + 1, ")"))
            break;
    }
    return NULL;
}

static const es_token *body_of(const macro *defined)
{
    const es_token *token = defined->start;

    while (defined->has_parameters && token < defined->end && !es_token_is(token++, ")"))
        continue;
    return token;
}

static bool is_parameter(const macro *defined, es_name word)
{
    for (const es_token *token = defined ? defined->start : NULL; defined && token < body_of(defined); token++)
        if (word_of(token) == word)
            return true;
    return false;
}

static bool only_passes(es_macros *m, const macro *defined, es_name word, unsigned depth);

/* Whether `token` is one of several arguments of a call, and ends up nowhere else. The facts do not hold the value of a
 * line number that is used so. `within` is the macro that it is written in, or NULL. */
static bool is_passed(es_macros *m, const macro *within, const es_token *first, const es_token *token, unsigned depth)
{
    uint32_t index;
    const es_token *open = list_around(first, token, &index);

    if (!open || !is_any_of(token - 1, ",({") || !is_any_of(token + 1, ",)}") ||
        (!index && !es_token_is(token + 1, ",")))
        return false;
    es_name callee = open > first ? word_of(open - 1) : NULL;
    macro_list forwarders = callee ? find(m, &m->by_name, callee) : (macro_list){0};

    if (es_token_is(open, "{"))
        return true;
    ES_EACH(each, &forwarders)
        if ((*each)->start < (*each)->end && !only_passes(m, *each, parameter_of(*each, index), depth + 1))
            return false;
    return callee && !is_parameter(within, callee);
}

static bool only_passes(es_macros *m, const macro *defined, es_name word, unsigned depth)
{
    const es_token *body = body_of(defined);

    for (const es_token *token = body; word && depth < ES_MOST_MACRO_ALIASES && token < defined->end; token++)
        if (word_of(token) == word && (token + 1 == defined->end || !is_passed(m, defined, body, token, depth)))
            return false;
    return word && depth < ES_MOST_MACRO_ALIASES;
}

/* Adds a word, and the macros that lead to it. */
static void add_with_users(es_macros *m, es_map *set, es_name word)
{
    macro_list users = es_map_add(m->arena, set, word) ? find(m, &m->by_word, word) : (macro_list){0};

    ES_EACH(user, &users)
        add_with_users(m, set, (*user)->name);
}

static void find_line_bound(es_macros *m)
{
    es_name line = es_intern("__LINE__");
    macro_list users = find(m, &m->by_word, line);

    add_with_users(m, &m->line_bound, es_intern("__builtin_LINE"));
    ES_EACH(user, &users)
        if (!only_passes(m, *user, line, 0))
            add_with_users(m, &m->line_bound, (*user)->name);
}

static bool is_in_definition(const es_tokens *tokens, const es_token *token)
{
    return token->directive != ES_NO_TOKEN && es_token_is(&tokens->items[token->directive + 1], "define");
}

/* The token that ends the invocation which begins at `name`. Its line is the one that `__LINE__` gives. */
static uint32_t invocation_end(const es_tokens *tokens, uint32_t name)
{
    uint32_t end = name + 1;

    if (!es_token_is(&tokens->items[end], "("))
        return name;
    for (int depth = 1; depth && end + 1 < tokens->count;)
        depth += es_token_nesting(&tokens->items[++end]);
    return end;
}

static bool is_in_edited_body(const es_edit *edit, uint32_t index)
{
    ES_EACH(body, &edit->bodies)
        if (index > body->before.open && index < body->before.close)
            return true;
    return false;
}

static bool feels_lines(es_macros *m, const es_edit *edit)
{
    const es_tokens *tokens = &edit->before.tokens;

    for (uint32_t i = 0; edit->first_moved != ES_NO_TOKEN && i + 1 < tokens->count; i++) {
        const es_token *token = &tokens->items[i];
        bool is_bound = es_token_is(token, "__LINE__") ? !is_passed(m, NULL, tokens->items, token, 0)
                                                       : word_of(token) && es_map_get(&m->line_bound, word_of(token));

        if (is_bound && !is_in_definition(tokens, token) && !is_in_edited_body(edit, i) &&
            invocation_end(tokens, i) >= edit->first_moved)
            return true;
    }
    return false;
}

/* ---- The rest ---- */

static bool counts_in(es_macros *m, const es_tokens *tokens, es_token_range body)
{
    for (uint32_t i = body.open; i < body.close; i++)
        if (word_of(&tokens->items[i]) && es_map_get(&m->counting, word_of(&tokens->items[i])))
            return true;
    return false;
}

static bool feels_spaces(es_macros *m, const es_edit *edit)
{
    const es_token *tokens = edit->before.tokens.items;
    const es_numbers *respaced = &edit->respaced;
    es_numbers open = {0};

    for (uint32_t i = 0, next = 0; next < respaced->count; i++) {
        for (uint32_t k = 0; i == respaced->items[next] && k < open.count; k++) {
            es_name callee = open.items[k] ? word_of(&tokens[open.items[k] - 1]) : NULL;

            if (callee && find(m, &m->by_name, callee).count)
                return true;
        }
        next += i == respaced->items[next];
        if (es_token_is(&tokens[i], "("))
            ES_PUSH(m->arena, &open, i);
        open.count -= open.count && es_token_is(&tokens[i], ")");
    }
    return false;
}

bool es_macros_feel(es_macros *macros, const es_edit *edit)
{
    if (!macros->line_bound.count && edit->first_moved != ES_NO_TOKEN)
        find_line_bound(macros);
    if (edit->bodies.count)
        add_with_users(macros, &macros->counting, es_intern("__COUNTER__"));
    ES_EACH(body, &edit->bodies)
        if (counts_in(macros, &edit->before.tokens, body->before) ||
            counts_in(macros, &edit->after.tokens, body->after))
            return true;
    return feels_lines(macros, edit) || feels_spaces(macros, edit);
}

static void add_deciders(es_macros *m, es_name word, es_map *seen, es_map *files)
{
    macro_list definitions = word && es_map_add(m->arena, seen, word) ? find(m, &m->by_name, word) : (macro_list){0};

    ES_EACH(each, &definitions) {
        if ((*each)->file[0] != '/')
            es_map_add(m->arena, files, (*each)->file);
        for (const es_token *token = body_of(*each); token < (*each)->end; token++)
            if (word_of(token) && !is_parameter(*each, word_of(token)))
                add_deciders(m, word_of(token), seen, files);
        ES_EACH(condition, &(*each)->conditions)
            add_deciders(m, *condition, seen, files);
    }
}

void es_macros_find_deciders(es_macros *macros, const es_edit *edit, es_map *files)
{
    es_map seen = {0};

    ES_EACH(body, &edit->bodies)
        for (uint32_t i = body->after.open; i < body->after.close; i++)
            add_deciders(macros, word_of(&edit->after.tokens.items[i]), &seen, files);
}
