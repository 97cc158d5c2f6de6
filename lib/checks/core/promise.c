#include "checks/core/promise.h"

#include "base/buffer.h"
#include "base/text.h"

#include <ctype.h>

typedef struct phrase {
    const char *words;
    es_level level;
    bool needs_heading; /* elsewhere it may well speak of something else */
} phrase;

static const phrase phrases[] = {
    {" no throw guarantee ", ES_NOTHROW, false},
    {" nothrow guarantee ", ES_NOTHROW, false},
    {" throws nothing ", ES_NOTHROW, false},
    {" throw nothing ", ES_NOTHROW, true},
    {" never throws ", ES_NOTHROW, true},
    {" does not throw ", ES_NOTHROW, true},
    {" no throw ", ES_NOTHROW, true},
    {" nothrow ", ES_NOTHROW, true},
    {" strong guarantee ", ES_STRONG, false},
    {" strong exception guarantee ", ES_STRONG, false},
    {" strong exception safety ", ES_STRONG, false},
    {" strong ", ES_STRONG, true},
    {" basic guarantee ", ES_BASIC, false},
    {" basic exception guarantee ", ES_BASIC, false},
    {" basic exception safety ", ES_BASIC, false},
    {" basic ", ES_BASIC, true},
};

static const char *const hedges[] = {" if ", " unless ", " when ", " provided ", " except ", " as long as ", " not ",
                                     " no ", " cannot ", " t ", " without ", " otherwise ", " requires ", " must ",
                                     " would ", " todo ", " only ", " assuming ", " iff ", " depends ",
                                     /* These speak of another function. */
                                     " unlike ", " whereas ", " use ", " prefer ", " see ", " instead ", " overload ",
                                     " overloads "};

typedef struct reading {
    bool is_under_heading;
    bool is_about_other; /* the sentence opens a section about an argument, or an example */
    bool has_level;
    bool is_hedged;
    es_level level;
} reading;

static bool has_hedge(const char *sentence, const char *start, const char *end)
{
    for (size_t i = 0; i < ES_COUNT(hedges); i++) {
        const char *first = strstr(sentence, hedges[i]);

        if ((first && first < start) || strstr(end - 1, hedges[i]))
            return true;
    }
    return false;
}

/* `sentence` is lower-case words, with a space before and after each. */
static void read_sentence(reading *r, const char *sentence)
{
    if (r->is_about_other)
        return;
    /* As in "Strong guarantee. If a move throws, the effects are unspecified." */
    r->is_hedged |= r->has_level && strstr(sentence, " throw") && strstr(sentence, " unspecified ");
    r->is_under_heading |= strstr(sentence, " exception safety ") || strstr(sentence, " exceptionsafety ");
    for (const phrase *known = phrases; known < phrases + ES_COUNT(phrases); known++) {
        const char *start = strstr(sentence, known->words);

        if (!start || (known->needs_heading && !r->is_under_heading))
            continue;
        r->is_hedged |= has_hedge(sentence, start, start + strlen(known->words));
        r->has_level = true;
        if (known->level > r->level)
            r->level = known->level;
    }
}

static bool starts_command(const char *at, const char *const *commands)
{
    for (; (*at == '@' || *at == '\\') && *commands; commands++)
        if (es_has_prefix(at + 1, *commands))
            return true;
    return false;
}

static bool starts_section(const char *at)
{
    static const char *const commands[] = {"par", "tparam", "return", "note",    "see",       "throw",
                                           "pre", "post",   "code",   "endcode", "exception", NULL};

    return starts_command(at, commands);
}

static bool starts_section_about_other(const char *at)
{
    static const char *const commands[] = {"param", "tparam", "pre", "code", NULL};

    return starts_command(at, commands);
}

bool es_promise_read(const char *comment, es_level *out)
{
    reading r = {0};
    es_buffer sentence = {0};

    es_buffer_putc(&sentence, ' ');
    for (const char *at = comment;; at++) {
        if (isalnum((unsigned char)*at) || *at == '_') {
            es_buffer_putc(&sentence, (char)tolower((unsigned char)*at));
            continue;
        }
        if (sentence.bytes[sentence.size - 1] != ' ')
            es_buffer_putc(&sentence, ' ');
        if (!*at || *at == '.' || starts_section(at)) {
            read_sentence(&r, es_buffer_text(&sentence));
            sentence.size = 1;
            r.is_under_heading &= *at == '.';
            r.is_about_other = starts_section_about_other(at);
        }
        if (!*at)
            break;
    }
    es_buffer_free(&sentence);
    *out = r.level;
    return r.has_level && !r.is_hedged;
}

bool es_promise_has_precondition(const char *comment)
{
    static const char *const marks[] = {"@pre ",     "\\pre ",       "Precondition", "precondition",
                                        "Requires:", "Requires</b>", "Expects:"};

    for (size_t i = 0; i < ES_COUNT(marks); i++)
        if (strstr(comment, marks[i]))
            return true;
    return false;
}
