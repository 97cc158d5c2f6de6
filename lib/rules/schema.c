/* To add a key, give it a field in rules/rules.h and a row here. A new kind of rule is a struct, a table of its keys,
 * and a row in the last table. Only a value of a new form needs a reader of its own. */
#include "rules/schema.h"

#include "base/limits.h"
#include "base/text.h"
#include "rules/contracts.h"
#include "rules/conventions.h"
#include "rules/models.h"
#include "rules/standards.h"
#include "rules/steps.h"

#include <ctype.h>

#define MATCH(type) ES_KEY(type, match, es_read_pattern), .is_required = true
#define RULES(member, kind) ES_KEY(es_rules, member, es_read_rules), .record = &kind

static const es_choice function_effects[] = {
    {"nothrow", ES_EFFECT_NOTHROW},
    {"terminates", ES_EFFECT_TERMINATES},
    {"strong", ES_EFFECT_STRONG},
    {"basic", ES_EFFECT_BASIC},
    {0},
};
static const es_choice macro_effects[] = {
    {"ignore", ES_EFFECT_IGNORE},
    {"terminates", ES_EFFECT_TERMINATES},
    {"nothrow", ES_EFFECT_NOTHROW},
    {0},
};
static const es_choice guard_times[] = {
    {"on-exit", ES_RUNS_ON_EXIT},
    {"on-throw", ES_RUNS_ON_THROW},
    {"on-success", ES_RUNS_ON_SUCCESS},
    {0},
};
static const es_choice severities[] = {
    {"off", ES_OFF}, {"note", ES_NOTE}, {"warning", ES_WARNING}, {"error", ES_ERROR}, {0},
};
static const es_choice reported[] = {
    {"allocations", ES_REPORT_ALLOCATIONS},
    {"unknown-callees", ES_REPORT_UNKNOWN_CALLEES},
    {0},
};
static const es_choice failures[] = {{"throws", false}, {"terminates", true}, {0}};
static const es_choice truths[] = {{"false", false}, {"true", true}, {0}};
static const es_choice worlds[] = {{"closed", false}, {"open", true}, {0}};

/* functions */

static bool read_mutated(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    static const char *examples[] = {"this", "global", "arg0", "arg1", "arg2"};
    es_function_rule *rule = field;
    const char *word = NULL;
    char *rest;

    if (!es_read_text(reader, key, value, &word))
        return false;
    if (strcmp(word, "this") == 0) {
        rule->mutates_this = true;
        return true;
    }
    if (strcmp(word, "global") == 0) {
        rule->mutates_global = true;
        return true;
    }
    if (strncmp(word, "arg", 3) == 0 && isdigit((unsigned char)word[3])) {
        unsigned long index = strtoul(word + 3, &rest, 10);

        if (index >= ES_MOST_RULE_ARGUMENTS)
            return es_reader_fail(reader, value, "\"mutates\" can name arg0 to arg%d, not %.200s",
                                  ES_MOST_RULE_ARGUMENTS - 1, word);
        if (!*rest) {
            rule->mutates_arguments |= (uint64_t)1 << index;
            return true;
        }
    }
    return es_reader_fail_unknown(reader, value, "value", " for \"mutates\"",
                                  &(es_strings){.items = examples, .count = ES_COUNT(examples)});
}

/* `field` is the whole rule. "Mutates nothing" raises levels, so it must be explicit: an empty value does not mean
 * it. */
static bool read_mutates(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    if (value->kind == ES_YAML_NULL)
        return es_reader_fail(reader, value, "\"mutates\" needs a value; write [] for nothing");
    ((es_function_rule *)field)->says_mutates = true;
    return es_read_each(reader, key, value, field, read_mutated);
}

static bool read_argument(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    es_function_rule named = {0};

    if (!read_mutated(reader, key, value, &named) || !named.mutates_arguments)
        return es_reader_fail(reader, value, "\"%s\" names arguments, as arg0 to arg%d", key->name,
                              ES_MOST_RULE_ARGUMENTS - 1);
    *(uint64_t *)field |= named.mutates_arguments;
    return true;
}

static bool read_arguments(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    return es_read_each(reader, key, value, field, read_argument);
}

static bool check_function(es_reader *reader, const es_yaml *mapping, const void *rule)
{
    const es_function_rule *function = rule;

    return function->effect != ES_EFFECT_UNSAID || function->says_mutates || function->frees ||
           es_reader_fail(reader, mapping, "a function rule needs the key \"effect\" or \"mutates\"");
}

static const es_key function_keys[] = {
    {MATCH(es_function_rule)},
    {ES_KEY(es_function_rule, effect, es_read_choice), .choices = function_effects},
    {.name = "mutates", .read = read_mutates},
    {ES_KEY(es_function_rule, frees, read_arguments)},
    {0},
};
static const es_schema function_rule = {"a function rule", function_keys, .size = sizeof(es_function_rule),
                                        .check = check_function};

/* macros */

static const es_key macro_keys[] = {
    {MATCH(es_macro_rule)},
    {ES_KEY(es_macro_rule, effect, es_read_choice), .choices = macro_effects, .is_required = true},
    {0},
};
static const es_schema macro_rule = {"a macro rule", macro_keys, .size = sizeof(es_macro_rule)};

/* allocators */

static const es_key allocator_keys[] = {
    {MATCH(es_allocator_rule)},
    {"failure", es_read_choice, ES_FIELD(es_allocator_rule, terminates), .choices = failures, .is_required = true},
    {0},
};
static const es_schema allocator_rule = {"an allocator rule", allocator_keys, .size = sizeof(es_allocator_rule)};

/* unobservable */

static const es_key name_keys[] = {
    {MATCH(es_name_rule)},
    {0},
};
static const es_schema name_rule = {"an unobservable name", name_keys, .size = sizeof(es_name_rule),
                                    .may_be_bare = true};

/* guards */

static const es_key guard_keys[] = {
    {MATCH(es_guard_rule)},
    {ES_KEY(es_guard_rule, runs, es_read_choice), .choices = guard_times, .is_required = true},
    {ES_KEY(es_guard_rule, dismiss, es_read_pattern)},
    {0},
};
static const es_schema guard_rule = {"a guard rule", guard_keys, .size = sizeof(es_guard_rule)};

/* types */

static bool read_modelled_class(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    const char *name = NULL;

    if (!es_read_text(reader, key, value, &name))
        return false;
    if (!es_models_have_class(reader->rules, name)) {
        es_strings classes = es_models_list_classes(reader->arena, reader->rules);
        const char *in_std = es_arena_printf(reader->arena, "std::%s", name);

        if (es_models_have_class(reader->rules, in_std))
            classes = (es_strings){.items = &in_std, .count = 1};
        return es_reader_fail_unknown(reader, value, "class", " for \"like\"", &classes);
    }
    *(es_name *)field = es_intern(name);
    return true;
}

static const es_key type_keys[] = {
    {MATCH(es_type_rule)},
    {ES_KEY(es_type_rule, like, read_modelled_class), .is_required = true},
    {0},
};
static const es_schema type_rule = {"a type rule", type_keys, .size = sizeof(es_type_rule)};

/* pairs */

static const es_key pair_keys[] = {
    {ES_KEY(es_pair_rule, acquire, es_read_pattern), .is_required = true},
    {ES_KEY(es_pair_rule, release, es_read_pattern), .is_required = true},
    {ES_KEY(es_pair_rule, acquire_with, es_read_pattern)},
    {ES_KEY(es_pair_rule, release_with, es_read_pattern)},
    {ES_KEY(es_pair_rule, if_true, es_read_choice), .choices = truths},
    {ES_KEY(es_pair_rule, lends, read_arguments)},
    {0},
};
static const es_schema pair_rule = {"a pair", pair_keys, .size = sizeof(es_pair_rule)};

/* by_design */

static const es_key design_keys[] = {
    {MATCH(es_design_rule)},
    {ES_KEY(es_design_rule, reason, es_read_text), .is_required = true},
    {0},
};
static const es_schema design_rule = {"a by_design rule", design_keys, .size = sizeof(es_design_rule)};

/* require */

static const es_choice required_levels[] = {{"NoThrow", ES_NOTHROW}, {"Strong", ES_STRONG}, {"Basic", ES_BASIC}, {0}};
static const es_key requirement_keys[] = {
    {MATCH(es_requirement)},
    {ES_KEY(es_requirement, level, es_read_choice), .choices = required_levels, .is_required = true},
    {0},
};
static const es_schema requirement = {"a requirement", requirement_keys, .size = sizeof(es_requirement)};

/* invariants */

static bool check_invariant(es_reader *reader, const es_yaml *mapping, const void *rule)
{
    const es_invariant_rule *invariant = rule;
    uint32_t count = invariant->fields.count + invariant->calls.count;

    return (count >= 1 && count <= ES_MOST_INVARIANT_FIELDS) ||
           es_reader_fail(reader, es_document_find(mapping, "fields"), "\"fields\" needs 1 to %d patterns, but has %u",
                          ES_MOST_INVARIANT_FIELDS, count);
}

/* Read after `restored_by` and `inferred`, without which there is no reinference to predict. */
static bool read_predictors(es_reader *reader, const es_key *key, const es_yaml *value, void *rule)
{
    es_invariant_rule *invariant = rule;

    if (!invariant->restored_by.count || !invariant->inferred.count)
        return es_reader_fail(reader, value, "\"predicted_by\" needs the keys \"inferred\" and \"restored_by\"");
    return es_read_patterns(reader, key, value, &invariant->predicted_by);
}

static const es_key invariant_keys[] = {
    {ES_KEY(es_invariant_rule, name, es_read_text), .is_required = true},
    {ES_KEY(es_invariant_rule, fields, es_read_patterns), .is_required = true},
    {ES_KEY(es_invariant_rule, calls, es_read_patterns)},
    {ES_KEY(es_invariant_rule, dirty, es_read_choice), .choices = truths},
    {ES_KEY(es_invariant_rule, holds, es_read_condition)},
    {ES_KEY(es_invariant_rule, writers, es_read_patterns)},
    {ES_KEY(es_invariant_rule, restored_by, es_read_patterns)},
    {ES_KEY(es_invariant_rule, inferred, es_read_patterns)},
    {.name = "predicted_by", .read = read_predictors},
    {0},
};
static const es_schema invariant_rule = {"an invariant", invariant_keys, .size = sizeof(es_invariant_rule),
                                         .check = check_invariant};

/* read_only */

static const es_key read_only_keys[] = {
    {MATCH(es_read_only_rule)},
    {ES_KEY(es_read_only_rule, significant, es_read_patterns)},
    {0},
};
static const es_schema read_only_rule = {"a read_only rule", read_only_keys, .size = sizeof(es_read_only_rule),
                                         .may_be_bare = true};

/* checks */

/* A check has one setting: the last. */
static void set_check(es_arena *arena, es_rules *rules, es_check_setting setting)
{
    ES_EACH(earlier, &rules->checks) {
        if (earlier->check == setting.check) {
            *earlier = setting;
            return;
        }
    }
    ES_PUSH(arena, &rules->checks, setting);
}

static bool read_checks(es_reader *reader, const es_key *key, const es_yaml *value, void *rules)
{
    if (!es_reader_expect_mapping(reader, key, value))
        return false;
    for (uint32_t i = 0; i < value->children.count; i += 2) {
        const es_yaml *name = value->children.items[i];
        es_check_setting setting = {.origin = es_reader_origin(reader, name), .check = es_intern(name->text)};
        es_key severity = {.name = setting.check, .size = sizeof setting.severity, .choices = severities};

        if (reader->check_names && !es_strings_have(reader->check_names, name->text))
            return es_reader_fail_unknown(reader, name, "check", "", reader->check_names);
        if (!es_read_choice(reader, &severity, value->children.items[i + 1], &setting.severity))
            return false;
        set_check(reader->arena, rules, setting);
    }
    return true;
}

/* classes, models and exceptions */

static const es_choice class_traits[] = {{"keyed", ES_CLASS_KEYED},         {"mixed", ES_CLASS_MIXED},
                                         {"hashed", ES_CLASS_HASHED},       {"contiguous", ES_CLASS_CONTIGUOUS},
                                         {"function", ES_CLASS_FUNCTION},   {"consuming", ES_CLASS_CONSUMING},
                                         {"adaptor", ES_CLASS_ADAPTOR},     {"inert", ES_CLASS_INERT},
                                         {"allocator", ES_CLASS_ALLOCATOR}, {"pair", ES_CLASS_PAIR},
                                         {"reference", ES_CLASS_REFERENCE}, {"deleter", ES_CLASS_DELETER},
                                         {"resource", ES_CLASS_RESOURCE},   {"buffer", ES_CLASS_BUFFER},
                                         {"container", ES_CLASS_CONTAINER}, {"promise", ES_CLASS_PROMISE},
                                         {"atomic", ES_CLASS_ATOMIC},       {"waiting", ES_CLASS_WAITING},
                                         {"growing", ES_CLASS_GROWING},     {"shrinking", ES_CLASS_SHRINKING},
                                         {"reading", ES_CLASS_READING},     {"looking-up", ES_CLASS_LOOKING_UP},
                                         {"testing", ES_CLASS_TESTING},     {"retaining", ES_CLASS_RETAINING},
                                         {"releasing", ES_CLASS_RELEASING}, {0}};
static const es_key class_keys[] = {
    {MATCH(es_class_rule)},
    {ES_KEY(es_class_rule, is, es_read_flags), .choices = class_traits, .is_required = true},
    {0},
};
static const es_schema class_rule = {"a class", class_keys, .size = sizeof(es_class_rule)};

static bool read_steps(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    if (value->kind != ES_YAML_TEXT)
        return es_reader_fail(reader, value, "\"%s\" needs a text; write '' for no steps", key->name);
    return es_steps_parse(reader->arena, value->text, field, reader->err) || es_reader_locate(reader, value);
}

static const es_key model_keys[] = {
    {MATCH(es_model)},
    {ES_KEY(es_model, shape, es_read_pattern)},
    {ES_KEY(es_model, does, read_steps), .is_required = true},
    {0},
};
static const es_schema model = {"a model", model_keys, .size = sizeof(es_model)};

static bool read_exceptions(es_reader *reader, const es_key *key, const es_yaml *value, void *rules)
{
    if (!es_reader_expect_mapping(reader, key, value))
        return false;
    for (uint32_t i = 0; i < value->children.count; i += 2) {
        es_name name = es_intern(value->children.items[i]->text);
        const char *base = NULL;

        if (!es_read_text(reader, &(es_key){.name = name}, value->children.items[i + 1], &base))
            return false;
        ES_PUSH(reader->arena, &((es_rules *)rules)->exceptions, (es_exception_class){name, es_intern(base)});
    }
    return true;
}

/* The file. */

static bool read_pack(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    const char *name = NULL;

    (void)field; /* The loader lists a pack once it is in force. */
    return es_read_text(reader, key, value, &name) && reader->load_pack(reader, value);
}

static bool read_packs(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    return es_read_each(reader, key, value, field, read_pack);
}

static const es_choice standards[] = {{"cert", 0}, {"misra", 0}, {"autosar", 0}, {0}};

/* Each is a built-in pack. */
static bool read_standard(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    (void)field;
    return es_read_choice(reader, key, value, &(int){0}) && reader->load_pack(reader, value);
}

static bool read_standards(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    return es_read_each(reader, key, value, field, read_standard);
}

/* A later `include` replaces an earlier one, so that a project can narrow what its pack selects. */
static bool replace_texts(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    if (value->kind != ES_YAML_NULL)
        *(es_strings *)field = (es_strings){0};
    return es_read_texts(reader, key, value, field);
}

/* `[]` is a value: the headers need no flags. It replaces the database that a pack names. */
static bool read_header_flags(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    es_rules *rules = field;

    if (value->kind == ES_YAML_NULL)
        return es_reader_fail(reader, value, "\"%s\" needs a value; write [] for no flags", key->name);
    rules->has_header_flags = true;
    rules->compile_commands = NULL;
    return replace_texts(reader, key, value, &rules->header_flags);
}

static bool check_file(es_reader *reader, const es_yaml *mapping, const void *rules)
{
    const es_yaml *flags = es_document_find(mapping, "header_flags");

    (void)rules;
    return !flags || !es_document_find(mapping, "compile_commands") ||
           es_reader_fail(reader, flags,
                          "\"header_flags\" and \"compile_commands\" both say how to compile; keep one of them");
}

static bool read_mebibytes(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    const char *text = NULL;

    if (!es_read_text(reader, key, value, &text))
        return false;
    unsigned long size = strtoul(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || size < 1 || size > ES_LARGEST_RULE_MIB)
        return es_reader_fail(reader, value, "\"%s\" needs a whole number of MiB from 1 to %d, not \"%.200s\"",
                              key->name, ES_LARGEST_RULE_MIB, text);
    *(uint32_t *)field = (uint32_t)size;
    return true;
}

/* `packs` is first, so that the file overrides them; `types` needs `models`. */
static const es_key file_keys[] = {
    {ES_KEY(es_rules, packs, read_packs)},
    {.name = "standards", .read = read_standards, .size = sizeof(int), .choices = standards},
    {RULES(coding_standards, es_standard_record), .is_built_in_only = true},
    {RULES(deviations, es_deviation_record)},
    {RULES(models, model), .is_built_in_only = true},
    {RULES(classes, class_rule), .is_built_in_only = true},
    {.name = "exceptions", .read = read_exceptions, .is_built_in_only = true},
    {ES_KEY(es_rules, compile_commands, es_read_text)},
    {.name = "header_flags", .read = read_header_flags},
    {ES_KEY(es_rules, include, replace_texts)},
    {ES_KEY(es_rules, exclude, es_read_texts)},
    {ES_KEY(es_rules, unaudited, es_read_texts)},
    {ES_KEY(es_rules, tolerate_errors, es_read_texts)},
    {ES_KEY(es_rules, baseline, es_read_text)},
    {ES_KEY(es_rules, cache_limit, read_mebibytes)},
    {"allocation", es_read_choice, ES_FIELD(es_rules, allocation_terminates), .choices = failures},
    {"world", es_read_choice, ES_FIELD(es_rules, world_is_open), .choices = worlds},
    {RULES(functions, function_rule)},
    {RULES(allocators, allocator_rule)},
    {RULES(macros, macro_rule)},
    {RULES(guards, guard_rule)},
    {RULES(types, type_rule)},
    {RULES(pairs, pair_rule)},
    {RULES(by_design, design_rule)},
    {RULES(require, requirement)},
    {RULES(unobservable, name_rule)},
    {RULES(invariants, invariant_rule)},
    {RULES(read_only, read_only_rule)},
    {RULES(annotations, es_annotation_record)},
    {RULES(contracts, es_contract_record)},
    {RULES(checklists, es_checklist_record)},
    {ES_KEY(es_rules, budget, es_read_budget)},
    {RULES(bindings, es_binding_record)},
    {RULES(preconditions, es_precondition_record)},
    {RULES(events, es_event_record)},
    {ES_KEY(es_rules, verifies, es_read_patterns)},
    {ES_KEY(es_rules, teardown, es_read_patterns)},
    {ES_KEY(es_rules, noexcept_allowed, es_read_patterns)},
    {ES_KEY(es_rules, not_inferred, es_read_patterns)},
    {.name = "checks", .read = read_checks},
    {ES_KEY(es_rules, also_report, es_read_flags), .choices = reported},
    {0},
};

const es_schema es_rules_schema = {"the configuration", file_keys, .size = sizeof(es_rules), .check = check_file};
