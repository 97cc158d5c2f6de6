/* show_rules FILE [NAME...]: loads a configuration and prints, as JSON, its settings and the project's rules. Each
 * NAME is matched against `unobservable`. */
#include "rules/rules.h"

#include <jansson.h>
#include <stdio.h>

static json_t *texts(const es_strings *strings)
{
    json_t *list = json_array();

    ES_EACH(text, strings)
        json_array_append_new(list, json_string(*text));
    return list;
}

static json_t *functions(const es_rules *rules)
{
    static const char *const effects[] = {"", "nothrow", "terminates", "strong", "basic", "ignore"};
    json_t *list = json_array();

    ES_EACH(rule, &rules->functions) {
        if (rule->origin.is_standard)
            continue;
        json_array_append_new(list, json_pack("{ss ss ss si sb sb sb sI}", "match", es_pattern_text(rule->match),
                                              "effect", effects[rule->effect], "file", rule->origin.at.file, "line",
                                              (int)rule->origin.at.line, "says_mutates", rule->says_mutates, "this",
                                              rule->mutates_this, "global", rule->mutates_global, "arguments",
                                              (json_int_t)rule->mutates_arguments));
    }
    return list;
}

#define ADD_PATTERNS(list, array, member) \
    ES_EACH(rule, array)                  \
        if (!rule->origin.is_standard)    \
    json_array_append_new(list, json_string(es_pattern_text(rule->member)))

static json_t *other_patterns(const es_rules *rules)
{
    json_t *list = json_array();

    ADD_PATTERNS(list, &rules->allocators, match);
    ADD_PATTERNS(list, &rules->macros, match);
    ADD_PATTERNS(list, &rules->guards, match);
    ADD_PATTERNS(list, &rules->types, match);
    ADD_PATTERNS(list, &rules->pairs, release);
    ADD_PATTERNS(list, &rules->by_design, match);
    ADD_PATTERNS(list, &rules->unobservable, match);
    ADD_PATTERNS(list, &rules->invariants, fields.items[0]);
    return list;
}

static json_t *checks(const es_rules *rules)
{
    static const char *const words[] = {
        [ES_OFF] = "off", [ES_NOTE] = "note", [ES_WARNING] = "warning", [ES_ERROR] = "error"};
    json_t *settings = json_object();

    ES_EACH(setting, &rules->checks)
        json_object_set_new(settings, setting->check, json_string(words[setting->severity]));
    return settings;
}

static json_t *unobservable_among(const es_rules *rules, char **names)
{
    json_t *list = json_array();

    for (; *names; names++)
        ES_EACH(rule, &rules->unobservable)
            if (es_pattern_matches(rule->match, *names))
                json_array_append_new(list, json_string(*names));
    return list;
}

static json_t *describe(const es_rules *rules, char **names)
{
    return json_pack("{ss? ss so so so so sb sb so so so so}", "compile_commands", rules->compile_commands, "baseline",
                     rules->baseline, "include", texts(&rules->include), "exclude", texts(&rules->exclude),
                     "tolerate_errors", texts(&rules->tolerate_errors), "packs", texts(&rules->packs),
                     "allocation_terminates", rules->allocation_terminates, "world_is_open", rules->world_is_open,
                     "functions", functions(rules), "patterns", other_patterns(rules), "checks", checks(rules),
                     "matched", unobservable_among(rules, names));
}

int main(int count, char **arguments)
{
    static const char *check_names[] = {"throw-in-noexcept", "weakened"};
    es_arena arena = {0};
    es_rules rules = {0};
    es_error err = {"usage: show_rules FILE [NAME...]"};
    bool ok = count > 1 &&
              es_rules_load_from(&arena, NULL, arguments[1],
                                 &(es_strings){.items = check_names, .count = ES_COUNT(check_names)}, &rules, &err);

    if (ok) {
        json_t *description = describe(&rules, arguments + 2);

        json_dumpf(description, stdout, 0);
        json_decref(description);
        ok = es_rules_verify(&rules, &err);
    }
    if (!ok)
        fprintf(stderr, "%s\n", err.message);
    es_rules_close(&rules);
    es_arena_free(&arena);
    return ok ? 0 : 2;
}
