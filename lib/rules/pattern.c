/* A match first backtracks, for a bounded number of steps. A pattern that once runs out of steps moves to PCRE2's
 * other algorithm, which reads the name once and cannot run away. That one knows no back references; a pattern that
 * defeats both is given up for good, and es_pattern_verify reports it. */
#include "rules/pattern.h"

#include "base/limits.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum { LONGEST_PROBLEM = 256 };

/* The state that matching changes. It is separate so that matching can take a const pattern. */
typedef struct matcher {
    pcre2_code *code;
    pcre2_match_data *data;
    pcre2_match_context *limits;
    bool runs_away;
    int failure;       /* PCRE2's error code once the pattern is given up, else 0 */
    es_name failed_on; /* the name that it was being matched with */
} matcher;

struct es_pattern {
    const char *text;
    es_location at;
    matcher *matcher;
};

es_pattern *es_pattern_new(es_arena *arena, const char *text, es_location at)
{
    es_pattern *pattern = ES_NEW(arena, es_pattern);

    *pattern = (es_pattern){es_arena_strdup(arena, text), at, ES_NEW(arena, matcher)};
    return pattern;
}

/* Returns 0 or PCRE2's error code. */
static int compile(matcher *m, const char *text, size_t *offset)
{
    int problem;

    m->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                            PCRE2_ANCHORED | PCRE2_ENDANCHORED | PCRE2_NEVER_UTF, &problem, offset, NULL);
    if (!m->code)
        return problem;
    m->data = pcre2_match_data_create(1, NULL);
    m->limits = pcre2_match_context_create(NULL);
    if (!m->data || !m->limits)
        return PCRE2_ERROR_NOMEMORY;
    pcre2_set_match_limit(m->limits, ES_MOST_MATCH_STEPS);
    pcre2_set_heap_limit(m->limits, ES_MOST_MATCH_KIB);
    return 0;
}

bool es_pattern_compile(es_pattern *pattern, es_error *err)
{
    PCRE2_UCHAR problem[LONGEST_PROBLEM];
    size_t offset = 0;
    int code = pattern->matcher->code ? 0 : compile(pattern->matcher, pattern->text, &offset);

    if (!code)
        return true;
    pcre2_get_error_message(code, problem, sizeof problem);
    return es_error_set(err, "bad pattern \"%.200s\": %s at offset %zu", pattern->text, (const char *)problem, offset);
}

size_t es_pattern_size(const es_pattern *pattern)
{
    size_t size = 0;

    pcre2_pattern_info(pattern->matcher->code, PCRE2_INFO_SIZE, &size);
    return size;
}

static int match_in_one_pass(const matcher *m, const char *text, size_t length)
{
    int workspace[ES_MATCH_WORKSPACE];
    int result =
        pcre2_dfa_match(m->code, (PCRE2_SPTR)text, length, 0, 0, m->data, m->limits, workspace, ES_MATCH_WORKSPACE);

    /* It reports its longest match, which may stop short of the end. */
    return result >= 0 && pcre2_get_ovector_pointer(m->data)[1] != length ? PCRE2_ERROR_NOMATCH : result;
}

static bool is_decided(int result)
{
    return result >= 0 || result == PCRE2_ERROR_NOMATCH;
}

static int match(matcher *m, const char *text)
{
    size_t length = strlen(text);

    if (!m->runs_away) {
        int result = pcre2_match(m->code, (PCRE2_SPTR)text, length, 0, 0, m->data, m->limits);

        if (is_decided(result))
            return result;
        m->runs_away = true;
    }
    int result = match_in_one_pass(m, text, length);
    return is_decided(result) ? result : PCRE2_ERROR_MATCHLIMIT;
}

bool es_pattern_matches(const es_pattern *pattern, const char *text)
{
    matcher *m = pattern->matcher;
    size_t offset;

    if (m->failure)
        return false;
    if (!m->code)
        m->failure = compile(m, pattern->text, &offset);
    if (!m->failure) {
        int result = match(m, text);

        if (is_decided(result))
            return result >= 0;
        m->failure = result;
    }
    m->failed_on = es_intern(text);
    return false;
}

bool es_patterns_match(const es_patterns *patterns, const char *text)
{
    ES_EACH(pattern, patterns)
        if (es_pattern_matches(*pattern, text))
            return true;
    return false;
}

const char *es_pattern_text(const es_pattern *pattern)
{
    return pattern->text;
}

bool es_pattern_verify(const es_pattern *pattern, es_error *err)
{
    PCRE2_UCHAR problem[LONGEST_PROBLEM];

    if (!pattern->matcher->failure)
        return true;
    pcre2_get_error_message(pattern->matcher->failure, problem, sizeof problem);
    return es_error_set(err, "%s:%u: cannot tell whether the pattern \"%.200s\" matches \"%.200s\": %s; simplify it",
                        pattern->at.file, pattern->at.line, pattern->text, pattern->matcher->failed_on,
                        (const char *)problem);
}

void es_pattern_close(es_pattern *pattern)
{
    matcher *m = pattern->matcher;

    pcre2_match_context_free(m->limits);
    pcre2_match_data_free(m->data);
    pcre2_code_free(m->code);
    *m = (matcher){0};
}

const char *es_name_pattern(es_arena *arena, es_name name)
{
    es_buffer pattern = {0};

    for (const char *at = name; *at; at++) {
        if (strchr("\\^$.|?*+()[]{}", *at))
            es_buffer_putc(&pattern, '\\');
        if (*at == '\'')
            es_buffer_puts(&pattern, "\\x27");
        else
            es_buffer_putc(&pattern, *at);
    }
    return es_buffer_finish(&pattern, arena);
}
