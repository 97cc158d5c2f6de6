/* Patterns, their literal prefixes, and the index that finds them by their literal texts. */
#include "../check.h"
#include "rules/built_in.h"
#include "rules/index.h"
#include "rules/pattern.h"
#include "rules/prefixes.h"
#include "rules/private.h"

static es_arena arena;

static bool matches(const char *text, const char *name)
{
    es_pattern *pattern = es_pattern_new(&arena, text, (es_location){0});
    bool result = es_pattern_matches(pattern, name);

    es_pattern_close(pattern);
    return result;
}

static bool has_prefix_of(const char *pattern, const char *name)
{
    es_strings prefixes = es_pattern_prefixes(&arena, pattern);

    ES_EACH(prefix, &prefixes)
        if (strncmp(name, *prefix, strlen(*prefix)) == 0)
            return true;
    return false;
}

static void test_whole_names_match(void)
{
    CHECK(matches("log::.*", "log::write"));
    CHECK(matches("a|ab", "ab"));
    CHECK(!matches("log", "log::write"));
    CHECK(!matches("write", "log::write"));
}

static void test_prefixes_are_spelled_out(void)
{
    es_strings prefixes = es_pattern_prefixes(&arena, "std::(map|set)::e.*");

    CHECK(prefixes.count == 2);
    CHECK(strcmp(prefixes.items[0], "std::map::e") == 0);
    CHECK(strcmp(prefixes.items[1], "std::set::e") == 0);
}

static uint32_t random_below(uint32_t bound)
{
    static uint64_t state = 1;

    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33) % bound;
}

static const char *random_text(const char *const *pieces, uint32_t count, uint32_t most)
{
    const char *text = "";

    for (uint32_t left = random_below(most + 1); left; left--)
        text = es_arena_printf(&arena, "%s%s", text, pieces[random_below(count)]);
    return text;
}

/* A prefix that is too long would hide a model. */
static void test_every_match_has_a_prefix(void)
{
    static const char *const syntax[] = {"a", "b", "ab", "(", ")", "(?:", "(?!", "(?i)", "|",     "?",     "*",
                                         "+", ".", "^",  "$", "{", "\\w", "\\(", "[ab]", "[^|)]", "{0,2}", "(a|b)"};
    static const char *const letters[] = {"a", "b", "A", "(", "{"};
    unsigned matched = 0;

    for (int round = 0; round < 20000; round++) {
        const char *text = random_text(syntax, ES_COUNT(syntax), 6);
        es_pattern *pattern = es_pattern_new(&arena, text, (es_location){0});

        for (int i = 0; i < 20; i++) {
            const char *name = random_text(letters, ES_COUNT(letters), 4);

            if (es_pattern_matches(pattern, name)) {
                CHECK_THAT(has_prefix_of(text, name), "%s matches %s, which has none of its prefixes", text, name);
                matched++;
            }
        }
        es_pattern_close(pattern);
        es_arena_free(&arena);
    }
    CHECK(matched > 1000);
}

static es_rules standard_rules(void)
{
    es_rules rules;
    es_error err;

    CHECK_THAT(es_rules_load_from(&arena, NULL, NULL, NULL, &rules, &err), "%s", err.message);
    return rules;
}

/* A run compiles these lazily, and would meet a bad one only on some project. */
static void test_standard_patterns_compile(void)
{
    es_rules rules = standard_rules();
    es_error err;

    CHECK(es_built_in_pack_count >= 2 && rules.private_->patterns.count > 0);
    ES_EACH(pattern, &rules.private_->patterns)
        CHECK_THAT(es_pattern_compile(*pattern, &err), "%s", err.message);
    es_rules_close(&rules);
}

static const es_model *try_each_model(const es_rules *rules, const char *name, const char *shape)
{
    const es_model *last = NULL;

    ES_EACH(model, &rules->models)
        if (es_pattern_matches(model->match, name) && (!model->shape || es_pattern_matches(model->shape, shape)))
            last = model;
    return last;
}

static void test_index_finds_the_last_model(void)
{
    static const char *const shapes[] = {"()", "(int &)", "(int, int) const"};
    es_rules rules = standard_rules();
    unsigned found = 0;

    ES_EACH(model, &rules.models) {
        es_strings names = es_pattern_prefixes(&arena, es_pattern_text(model->match));

        for (size_t i = 0; i < ES_COUNT(shapes); i++) {
            es_name name = es_intern(names.items[random_below(names.count)]);
            const es_model *expected = try_each_model(&rules, name, shapes[i]);

            for (int asked = 0; asked < 2; asked++)
                CHECK_THAT(es_rules_model(&rules, name, es_intern(shapes[i])) == expected, "%s%s", name, shapes[i]);
            found += expected != NULL;
        }
    }
    CHECK(found > 0);
    CHECK(!es_rules_model(&rules, es_intern("shop::Cart::add"), es_intern("()")));
    es_rules_close(&rules);
}

static void test_index_agrees_with_trying_each(void)
{
    enum { PATTERNS = 12 };
    static const char *const syntax[] = {
        "a",  "b", "ab", "ba1", "(",   ")",    "(?:", "(?!",   "(?i)",  "|",     "?",     "*",        "+",     ".",
        ".*", "$", "{",  "\\w", "\\(", "[ab]", "{1}", "{0,2}", "(a|b)", "\\x61", "\\141", "\\Qa.\\E", "\\p{L}"};
    static const char *const letters[] = {"a", "b", "ab", "A", "1", "(", "{", "."};
    unsigned matched = 0;

    for (int round = 0; round < 3000; round++) {
        es_pattern *patterns[PATTERNS];
        es_pattern_index index = {0};

        for (uint32_t i = 0; i < PATTERNS; i++) {
            patterns[i] = es_pattern_new(&arena, random_text(syntax, ES_COUNT(syntax), 5), (es_location){0});
            es_index_add(&arena, &index, patterns[i], (es_hit){i / 2, i % 2});
        }
        for (int asked = 0; asked < 30; asked++) {
            const char *name = random_text(letters, ES_COUNT(letters), 4);
            es_hits hits = es_index_search(&arena, &index, name);
            uint32_t next = 0;

            for (uint32_t i = 0; i < PATTERNS; i++) {
                bool is_hit = next < hits.count && hits.items[next].rule * 2 + hits.items[next].part == i;

                CHECK_THAT(is_hit == es_pattern_matches(patterns[i], name), "%s on %s", es_pattern_text(patterns[i]),
                           name);
                next += is_hit;
            }
            CHECK(next == hits.count);
            matched += next;
        }
        for (uint32_t i = 0; i < PATTERNS; i++)
            es_pattern_close(patterns[i]);
    }
    CHECK(matched > 10000);
}

static void test_factors_follow_wildcards(void)
{
    es_alternatives found = es_pattern_factors(&arena, ".*::(get|set)_\\w{2,}_id");

    CHECK(found.count == 1);
    const es_factors *factors = found.items;
    CHECK(strcmp(factors->items[1].items[1], "::set_") == 0);
    CHECK(strcmp(factors->items[factors->count - 1].items[0], "_id") == 0);
}

int main(void)
{
    test_whole_names_match();
    test_prefixes_are_spelled_out();
    test_every_match_has_a_prefix();
    test_factors_follow_wildcards();
    test_index_agrees_with_trying_each();
    test_standard_patterns_compile();
    test_index_finds_the_last_model();
    es_arena_free(&arena);
    return 0;
}
