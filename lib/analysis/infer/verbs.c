/* Splits a name around its closing verb. */
#include "analysis/infer/verbs.h"

#include "analysis/query/policy.h"

#include <ctype.h>

static const struct {
    const char *opens, *closes;
} verbs[] = {{"push", "pop"}, {"begin", "end"}};

typedef struct split {
    size_t before;     /* the length of what precedes the verb, with the scope */
    const char *after; /* NULL when there is no verb */
    const char *opposite;
} split;

static bool starts_word(const char *name, const char *at)
{
    return at == name || at[-1] == '_' || (isupper((unsigned char)*at) && !isupper((unsigned char)at[-1]));
}

/* What follows the word at `at`, if that is `word`; else NULL. */
static const char *after_word(const char *at, const char *word)
{
    size_t length = strlen(word);

    if (tolower((unsigned char)*at) != *word || strncmp(at + 1, word + 1, length - 1) != 0)
        return NULL;
    return islower((unsigned char)at[length]) ? NULL : at + length;
}

static split split_closing(es_name name)
{
    const char *own = es_unqualified(name);

    for (const char *at = own; *at; at++) {
        for (size_t i = 0; i < ES_COUNT(verbs) && starts_word(own, at); i++) {
            const char *after = after_word(at, verbs[i].closes);

            if (after)
                return (split){(size_t)(at - name), after, verbs[i].opens};
        }
    }
    return (split){0};
}

/* The ends of a sequence are where data goes in and out. */
static bool names_an_end(const char *subject)
{
    subject += *subject == '_';
    return after_word(subject, "back") || after_word(subject, "front");
}

bool es_is_closing_name(es_name name)
{
    split closing = split_closing(name);

    return closing.after && !names_an_end(closing.after);
}

bool es_are_opposite_names(es_name opener, es_name closer)
{
    split closing = split_closing(closer);
    const char *after = closing.after && strncmp(opener, closer, closing.before) == 0
                            ? after_word(opener + closing.before, closing.opposite)
                            : NULL;

    if (!after || strstr(after, "::"))
        return false;
    return *closing.after ? strncmp(after, closing.after, strlen(closing.after)) == 0 : !*after;
}

bool es_shares_subject(es_name opener, es_name closer)
{
    split closing = split_closing(closer);

    return closing.after && !*closing.after && closer + closing.before > es_unqualified(closer) &&
           strncmp(opener, closer, closing.before) == 0 && !es_is_closing_name(opener);
}
