/* libclang does not tell what `__has_include(MACRO)` looked for. However the operand was expanded, pasted and
 * stringized, its words stand in a directive that leads to `__has_include`, or in the definition of one of those words.
 * Both closures only grow, within the unit's finite set of words. */
#include "cache/vocabulary.h"

#include "base/lexer.h"

#include <ctype.h>
#include <limits.h>
#include <xxhash.h>

static bool is_letter(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || (unsigned char)byte > SCHAR_MAX;
}

static void add_words(es_arena *arena, const es_token *token, es_names *words)
{
    if (es_token_is(token, "##"))
        ES_PUSH(arena, words, es_intern("##"));
    for (uint32_t at = 0; at < token->length; at++) {
        uint32_t start = at;

        while (at < token->length && is_letter(token->text[at]))
            at++;
        if (at > start)
            ES_PUSH(arena, words, es_intern_n(token->text + start, at - start));
    }
}

static bool has_two_dots(const char *text, size_t size)
{
    for (size_t at = 0; at + 1 < size; at++)
        if (text[at] == '.' && text[at + 1] == '.' && (!at || text[at - 1] != '.') &&
            (at + 2 == size || text[at + 2] != '.'))
            return true;
    return false;
}

es_directives es_directives_read(es_arena *arena, const char *text, size_t size)
{
    es_arena scratch = {0};
    es_tokens tokens = es_lex(&scratch, text, size);
    es_directives found = {0};

    for (uint32_t start = 0; start + 2 < tokens.count; start++) {
        const es_token *keyword = &tokens.items[start + 1], *next = keyword + 1;
        es_directive directive = {0};

        if (next->directive != start)
            continue;
        if (es_token_is(keyword, "define"))
            directive.macro = es_intern_n(next->text, next->length);
        else if (!es_token_is(keyword, "if") && !es_token_is(keyword, "elif"))
            continue;
        for (next += directive.macro != NULL; next < tokens.items + tokens.count && next->directive == start; next++)
            add_words(arena, next, &directive.words);
        if (has_two_dots(text + keyword->end, next[-1].end - keyword->end))
            ES_PUSH(arena, &directive.words, es_intern(".."));
        if (directive.words.count)
            ES_PUSH(arena, &found, directive);
    }
    es_arena_free(&scratch);
    return found;
}

static bool asks(const es_vocabulary *vocabulary, const es_directive *directive)
{
    ES_EACH(word, &directive->words)
        if (es_map_get(&vocabulary->askers, *word))
            return true;
    return false;
}

bool es_vocabulary_is_asked_in(const es_vocabulary *vocabulary, const es_directives *directives)
{
    ES_EACH(directive, directives)
        if (asks(vocabulary, directive))
            return true;
    return false;
}

static uint64_t key_of(const char *text, size_t length)
{
    return XXH3_64bits(text, length) | 1;
}

static bool put_new(es_arena *arena, es_map *set, es_name word)
{
    bool is_new = !es_map_get(set, word);

    if (is_new)
        es_map_put(arena, set, word, word);
    return is_new;
}

/* Returns whether anything was new. */
static bool take(es_arena *arena, es_vocabulary *vocabulary, es_map *reached, const es_directive *directive)
{
    bool is_asking = asks(vocabulary, directive);
    bool has_grown = is_asking && directive->macro && put_new(arena, &vocabulary->askers, directive->macro);

    if (!is_asking && !(directive->macro && es_map_get(reached, directive->macro)))
        return false;
    ES_EACH(word, &directive->words) {
        if (put_new(arena, reached, *word)) {
            es_map_put_id(arena, &vocabulary->words, key_of(*word, strlen(*word)), *word);
            has_grown = true;
        }
    }
    return has_grown;
}

es_vocabulary es_vocabulary_make(es_arena *arena, const es_directive_lists *lists)
{
    es_vocabulary vocabulary = {0};
    es_map reached = {0};
    bool has_grown = true;

    put_new(arena, &vocabulary.askers, es_intern("__has_include"));
    put_new(arena, &vocabulary.askers, es_intern("__has_include_next"));
    while (has_grown) {
        has_grown = false;
        ES_EACH(list, lists) {
            ES_EACH(directive, *list) {
                /* A macro whose name is pasted together from the words may be expanded as well. */
                if (directive->macro && vocabulary.has_pasting && es_vocabulary_spells(&vocabulary, directive->macro))
                    put_new(arena, &reached, directive->macro);
                has_grown |= take(arena, &vocabulary, &reached, directive);
            }
        }
        vocabulary.has_pasting = es_map_get(&reached, es_intern("##")) != NULL;
    }
    vocabulary.has_parent_folder = es_map_get(&reached, es_intern("..")) != NULL;
    return vocabulary;
}

bool es_vocabulary_spells(const es_vocabulary *vocabulary, const char *name)
{
    bool is_boundary[NAME_MAX + 1] = {true};
    size_t length = strlen(name);

    if (length > NAME_MAX)
        return false;
    for (size_t start = 0; start < length; start++) {
        if (!is_boundary[start])
            continue;
        is_boundary[start + 1] |= !is_letter(name[start]);
        for (size_t end = start; is_letter(name[end]); end++)
            is_boundary[end + 1] |= es_map_get_id(&vocabulary->words, key_of(name + start, end + 1 - start)) != NULL;
    }
    return is_boundary[length];
}
