/* A configuration and, after a NUL, the pack p.yaml. Its patterns and globs are then put to use. */
#include "rules/rules.h"

#include "harness.h"
#include "project/glob.h"
#include "rules/built_in.h"

/* These stand in for the built-in packs, whose reading would take nearly all of each run. */
const es_built_in_pack es_built_in_packs[] = {{"std", (const unsigned char *)"", 0},
                                              {"posix", (const unsigned char *)"", 0}};
const size_t es_built_in_pack_count = ES_COUNT(es_built_in_packs);

static bool read_file(void *context, es_arena *arena, const char *path, es_blob *out, es_error *err)
{
    const es_strings *files = context;
    uint32_t index = es_has_suffix(path, "/p.yaml");

    (void)arena;
    (void)err;
    if (index < files->count)
        *out = (es_blob){path, files->items[index], strlen(files->items[index])};
    return true;
}

static void use(es_arena *arena, const es_rules *rules)
{
    es_globs globs;
    es_error err;

    ES_EACH(rule, &rules->functions)
        if (!rule->origin.is_standard)
            es_pattern_matches(rule->match, "shop::Cart::add");
    ES_EACH(rule, &rules->unobservable)
        es_pattern_matches(rule->match, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa::b");
    es_rules_verify(rules, &err);
    if (es_globs_compile(arena, "/nonexistent", &rules->include, &globs, &err))
        es_globs_match(&globs, "src/shop/cart.cpp");
}

void fuzz(es_arena *arena, const char *text, size_t size)
{
    static const char *names[] = {"throw-in-noexcept", "weakened"};
    es_strings checks = {.items = names, .count = ES_COUNT(names)};
    es_strings files = split_at_nuls(arena, text, size);
    es_tree tree = {.read = read_file, .context = &files};
    es_error err = {""};
    es_rules rules;

    if (!es_rules_load_from(arena, &tree, "/nonexistent/c.yaml", &checks, &rules, &err)) {
        require(strstr(err.message, ".yaml") || strchr(err.message, '/'), "a refusal names the file");
        return;
    }
    use(arena, &rules);
    es_rules_close(&rules);
}
