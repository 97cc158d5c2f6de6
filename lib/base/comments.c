#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for strcasestr */
#include "base/comments.h"

#include "base/text.h"

const char *es_gap_before(es_arena *arena, const char *text, const es_tokens *tokens, uint32_t index)
{
    uint32_t start = index ? tokens->items[index - 1].end : 0, end = tokens->items[index].offset;

    return es_arena_strndup(arena, text + start, end > start ? end - start : 0);
}

/* `///<` and its like describe what stands before them. */
static bool is_doc_comment(const char *comment)
{
    bool is_marked = comment[2] == '!' || (comment[2] == comment[1] && !es_has_prefix(comment, "/**/"));

    return is_marked && comment[3] != '<';
}

static const char *end_of(const char *comment)
{
    const char *close = comment[1] == '*' ? strstr(comment + 2, "*/") : NULL;

    return close ? close + 2 : comment + strcspn(comment, "\r\n");
}

static bool has_blank_line(const char *from, const char *to)
{
    const char *first = memchr(from, '\n', (size_t)(to - from));

    return first && memchr(first + 1, '\n', (size_t)(to - first - 1));
}

const char *es_doc_comment_in(es_arena *arena, const char *gap)
{
    const char *start = NULL, *end = NULL;

    for (const char *at = strchr(gap, '/'); at && at[1]; at = strchr(end_of(at), '/')) {
        if (!is_doc_comment(at))
            continue;
        if (!start || has_blank_line(end, at))
            start = at;
        end = end_of(at);
    }
    return start ? es_arena_strndup(arena, start, (size_t)(end - start)) : NULL;
}

bool es_comment_may_promise(const char *text)
{
    static const char *const pairs[][2] = {{"guarantee", "strong"},
                                           {"guarantee", "basic"},
                                           {"guarantee", "throw"},
                                           {"safety", "exception"},
                                           {"nothing", "throws"}};

    for (size_t i = 0; i < ES_COUNT(pairs); i++)
        if (strcasestr(text, pairs[i][0]) && strcasestr(text, pairs[i][1]))
            return true;
    return false;
}
