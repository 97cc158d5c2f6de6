#include "suggest/words.h"

#include "analysis/inspect.h"
#include "base/text.h"

#include <ctype.h>

es_names es_words_of(es_arena *arena, es_name name)
{
    const char *text = es_unqualified(name);
    char *lower = es_arena_strdup(arena, text);
    es_names words = {0};
    size_t start = 0;

    for (size_t i = 0; i == 0 || text[i - 1]; i++) {
        bool is_gap = !text[i] || text[i] == '_';
        bool is_hump = i && isupper((unsigned char)text[i]) &&
                       (!isupper((unsigned char)text[i - 1]) || islower((unsigned char)text[i + 1]));

        lower[i] = (char)tolower((unsigned char)text[i]);
        if ((is_gap || is_hump) && i > start)
            ES_PUSH(arena, &words, es_intern_n(lower + start, i - start));
        if (is_gap || is_hump)
            start = i + is_gap;
    }
    return words;
}

/* `list` is words with one space between them. */
static bool is_among(const char *word, const char *list)
{
    size_t length = strlen(word);

    for (const char *at = strstr(list, word); at; at = strstr(at + 1, word))
        if ((at == list || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return true;
    return false;
}

static bool undoes(const char *first, const char *second)
{
    static const char *const opposites[][2] = {
        {"begin start", "end stop finish"},
        {"end", "begin"},
        {"push", "pop"},
        {"add insert", "remove erase delete del"},
        {"open", "close"},
        {"enter", "leave exit"},
        {"acquire retain hold take", "release"},
        {"create new make alloc allocate", "destroy delete free release"},
        {"attach", "detach"},
        {"enable", "disable"},
        {"disable", "enable"},
        {"suspend pause", "resume"},
        {"save", "restore"},
        {"inc", "dec"},
        {"increment", "decrement"},
        {"increase", "decrease"},
        {"init initialize setup", "shutdown cleanup teardown"},
    };
    static const char *const prefixes[] = {"un", "de", "dis"};

    for (size_t i = 0; i < ES_COUNT(prefixes); i++)
        if (es_has_prefix(second, prefixes[i]) && strcmp(second + strlen(prefixes[i]), first) == 0)
            return true;
    for (size_t i = 0; i < ES_COUNT(opposites); i++)
        if (is_among(first, opposites[i][0]) && is_among(second, opposites[i][1]))
            return true;
    return false;
}

bool es_words_are_opposite(const es_names *first, const es_names *second)
{
    uint32_t differences = 0;

    if (first->count != second->count || es_words_include(first, 1, "is has get set"))
        return false;
    for (uint32_t i = 0; i < first->count; i++)
        if (first->items[i] != second->items[i] && (differences++ || !undoes(first->items[i], second->items[i])))
            return false;
    return differences == 1;
}

bool es_words_include(const es_names *words, uint32_t most, const char *list)
{
    for (uint32_t i = 0; i < words->count && i < most; i++)
        if (is_among(words->items[i], list))
            return true;
    return false;
}

bool es_words_close(const es_names *first, const es_names *second)
{
    static const char closers[] = "end pop close destroy free release";
    uint32_t verbs = 0;

    if (second->count < 2 || es_words_include(first, first->count, closers))
        return false;
    ES_EACH(word, second) {
        if (is_among(*word, closers))
            verbs++;
        else if (!es_words_include(first, first->count, *word))
            return false;
    }
    return verbs == 1;
}

unsigned es_words_direction(const es_names *words)
{
    if (!words->count)
        return 0;
    const char *verb = words->items[words->count > 1 && strcmp(words->items[0], "try") == 0];
    if (is_among(verb, "push emplace insert add append enqueue operator++ operator+="))
        return ES_GROWS;
    if (is_among(verb, "pop erase remove clear extract dequeue operator-- operator-="))
        return ES_SHRINKS;
    if (is_among(verb, "operator= assign reset resize swap store"))
        return ES_SETS;
    /* A helper may have a prefix: list_add. */
    if (es_words_include(words, 2, "add insert append"))
        return ES_GROWS;
    return es_words_include(words, 2, "remove erase") ? ES_SHRINKS : 0;
}
