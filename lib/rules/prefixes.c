/* Expands literals, groups, alternatives and `?` from left to right, and ends a prefix at anything else. A shorter
 * prefix is always correct, so prefixes also end when there would be too many. */
#include "rules/prefixes.h"

#include <ctype.h>
#include <stdbool.h>

enum { MOST_PREFIXES = 256 };

typedef struct prefix {
    const char *text;
    bool is_whole; /* it is all that this part of the pattern matched, so what follows may be appended */
} prefix;

typedef ES_ARRAY(prefix) prefixes;

typedef struct scanner {
    es_arena *arena;
    const char *at;
    bool is_lost; /* it met syntax that can change how the rest is read */
} scanner;

static prefixes only(scanner *s, const char *text, bool is_whole)
{
    prefixes one = {0};

    ES_PUSH(s->arena, &one, (prefix){text, is_whole});
    return one;
}

static prefixes stopped(prefixes all)
{
    ES_EACH(one, &all)
        one->is_whole = false;
    return all;
}

static const char *concatenate(es_arena *arena, const char *head, const char *tail)
{
    if (!*head || !*tail)
        return *head ? head : tail;
    char *both = es_arena_alloc(arena, strlen(head) + strlen(tail) + 1);
    stpcpy(stpcpy(both, head), tail);
    return both;
}

static prefixes followed_by(scanner *s, prefixes heads, prefixes tails)
{
    prefixes all = {0};

    if ((size_t)heads.count * tails.count > MOST_PREFIXES)
        return stopped(heads);
    ES_EACH(head, &heads) {
        if (!head->is_whole) {
            ES_PUSH(s->arena, &all, *head);
            continue;
        }
        ES_EACH(tail, &tails)
            ES_PUSH(s->arena, &all, (prefix){concatenate(s->arena, head->text, tail->text), tail->is_whole});
    }
    return all;
}

static bool take(scanner *s, const char *text)
{
    size_t length = strlen(text);

    if (strncmp(s->at, text, length) != 0)
        return false;
    s->at += length;
    return true;
}

/* After `[`. A `]` that comes first is a member. */
static void skip_class(scanner *s)
{
    take(s, "^");
    take(s, "]");
    while (*s->at && *s->at != ']') {
        bool is_escape = s->at[0] == '\\' && s->at[1];

        if (is_escape ? strchr("QEc", s->at[1]) != NULL : s->at[0] == '[')
            s->is_lost = true;
        s->at += 1 + is_escape;
    }
    take(s, "]");
}

static prefixes scan_alternatives(scanner *s);

/* After `(`. */
static prefixes scan_group(scanner *s)
{
    bool is_assertion = take(s, "?!") || take(s, "?=") || take(s, "?<!") || take(s, "?<=");

    if (!is_assertion && !take(s, "?:") && (*s->at == '?' || *s->at == '*'))
        s->is_lost = true;
    prefixes inside = scan_alternatives(s);
    take(s, ")");
    return is_assertion ? only(s, "", true) : inside;
}

static bool is_plain(char letter)
{
    return letter && !strchr("\\^$.[|()?*+{", letter);
}

/* After `{`. */
static void skip_count(scanner *s)
{
    s->at += strspn(s->at, "0123456789, \t");
    take(s, "}");
}

/* After `\`. An escape that is not listed here may take the letters that follow it. */
static prefixes scan_escape(scanner *s)
{
    const char *escaped = s->at++, *end = *escaped == 'Q' ? strstr(s->at, "\\E") : NULL;

    if (ispunct((unsigned char)*escaped))
        return only(s, es_arena_strndup(s->arena, escaped, 1), true);
    if (end && !end[2]) {
        s->at = end + 2;
        return only(s, es_arena_strndup(s->arena, escaped + 1, (size_t)(end - escaped - 1)), true);
    }
    s->is_lost |= !strchr("wWdDsSbBAzZ", *escaped);
    return only(s, "", false);
}

static prefixes scan_atom(scanner *s)
{
    const char *start = s->at++;

    if (is_plain(*start)) {
        /* A quantifier binds the last letter alone, which is therefore left to be an atom of its own. */
        while (is_plain(s->at[0]) && !(s->at[1] && strchr("?*+{", s->at[1])))
            s->at++;
        return only(s, es_arena_strndup(s->arena, start, (size_t)(s->at - start)), true);
    }
    if (*start == '(')
        return scan_group(s);
    if (*start == '[')
        skip_class(s);
    if (*start == '{')
        skip_count(s);
    if (*start == '\\' && *s->at)
        return scan_escape(s);
    return only(s, "", false);
}

static prefixes scan_repeated_atom(scanner *s)
{
    prefixes atom = scan_atom(s);

    if (take(s, "?"))
        ES_PUSH(s->arena, &atom, (prefix){"", true});
    else if (take(s, "+"))
        atom = stopped(atom);
    else if (take(s, "*") || *s->at == '{')
        atom = only(s, "", false);
    return atom;
}

static prefixes scan_alternatives(scanner *s)
{
    prefixes all = {0};

    do {
        prefixes sequence = only(s, "", true);

        while (*s->at && *s->at != '|' && *s->at != ')')
            sequence = followed_by(s, sequence, scan_repeated_atom(s));
        ES_EACH(one, &sequence)
            ES_PUSH(s->arena, &all, *one);
    } while (take(s, "|"));
    return all;
}

static es_strings texts_of(es_arena *arena, prefixes found)
{
    es_strings texts = {0};

    ES_EACH(one, &found)
        ES_PUSH(arena, &texts, one->text);
    return texts;
}

es_strings es_pattern_prefixes(es_arena *arena, const char *pattern)
{
    scanner s = {.arena = arena, .at = pattern};
    prefixes found = scan_alternatives(&s);

    return texts_of(arena, s.is_lost || *s.at ? only(&s, "", false) : found);
}

static bool are_whole(prefixes all)
{
    ES_EACH(one, &all)
        if (!one->is_whole)
            return false;
    return true;
}

/* A factor is the prefixes of what follows the point at which the last one stopped. */
static es_factors scan_factors(scanner *s)
{
    es_factors factors = {0};
    prefixes run = only(s, "", true);

    while (*s->at && *s->at != '|' && *s->at != ')') {
        run = followed_by(s, run, scan_repeated_atom(s));
        if (!are_whole(run)) {
            ES_PUSH(s->arena, &factors, texts_of(s->arena, run));
            run = only(s, "", true);
        }
    }
    ES_PUSH(s->arena, &factors, texts_of(s->arena, run));
    return factors;
}

es_alternatives es_pattern_factors(es_arena *arena, const char *pattern)
{
    scanner s = {.arena = arena, .at = pattern};
    es_alternatives all = {0};

    do
        ES_PUSH(arena, &all, scan_factors(&s));
    while (take(&s, "|"));
    return s.is_lost || *s.at ? es_pattern_factors(arena, "") : all;
}
