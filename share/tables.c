/* Prints the program's tables as JSON: commands, options, checks, and the keys of the configuration. The scripts in
 * this folder make the manual page, the completions and the JSON Schema from that. */
#include "checks/checks.h"
#include "options.h"
#include "rules/built_in.h"
#include "rules/models.h"
#include "rules/schema.h"

#include <jansson.h>

static json_t *list_texts(es_strings texts)
{
    json_t *list = json_array();

    ES_EACH(text, &texts)
        json_array_append_new(list, json_string(*text));
    return list;
}

/* The parser is asked, since a command may refuse some of an option's choices. */
static json_t *list_choices(es_arena *arena, const es_subcommand *command, const es_option *option)
{
    json_t *list = json_array();

    for (const char *const *choice = es_option_choices(option); choice && *choice; choice++) {
        const char *words[] = {"esaudit", command->name, option->name, *choice, NULL};
        es_options parsed;
        es_error ignored;

        if (es_options_parse(arena, ES_COUNT(words) - 1, (char **)words, &parsed, &ignored))
            json_array_append_new(list, json_string(*choice));
    }
    return list;
}

static json_t *describe_command(es_arena *arena, const es_subcommand *command)
{
    json_t *options = json_array();

    for (const es_option *option = es_option_table; option < es_option_table + es_option_count; option++)
        if (es_option_suits(option, command->id))
            json_array_append_new(options, json_pack("{ss ss? ss sb so}", "name", option->name, "value", option->value,
                                                     "help", option->help, "common", !option->commands, "choices",
                                                     list_choices(arena, command, option)));
    return json_pack("{ss ss ss so}", "name", command->name, "usage", command->usage, "summary", command->summary,
                     "options", options);
}

/* NULL for a reader that serves one or two keys; schema.py describes those. */
static const char *form_of(const es_key *key)
{
    static const struct {
        es_value_reader *read;
        const char *form;
    } forms[] = {
        {es_read_text, "text"},         {es_read_texts, "texts"},   {es_read_pattern, "pattern"},
        {es_read_patterns, "patterns"}, {es_read_choice, "choice"}, {es_read_rules, "rules"},
    };

    for (size_t i = 0; i < ES_COUNT(forms); i++)
        if (key->read == forms[i].read)
            return forms[i].form;
    return NULL;
}

static json_t *describe_record(const es_schema *record)
{
    json_t *keys = json_array();

    for (const es_key *key = record->keys; key->name; key++) {
        if (key->is_built_in_only)
            continue;
        json_t *choices = json_array();
        for (const es_choice *choice = key->choices; choice && choice->word; choice++)
            json_array_append_new(choices, json_string(choice->word));
        json_array_append_new(keys, json_pack("{ss ss? sb so so?}", "name", key->name, "form", form_of(key), "required",
                                              key->is_required, "choices", choices, "record",
                                              key->record ? describe_record(key->record) : NULL));
    }
    return json_pack("{sb so}", "bare", record->may_be_bare, "keys", keys);
}

static json_t *describe_program(es_arena *arena, const es_rules *rules)
{
    json_t *commands = json_array();
    json_t *checks = json_array();
    es_strings packs = {0};
    es_strings severities = {0};

    for (size_t i = 0; i < es_subcommand_count; i++)
        json_array_append_new(commands, describe_command(arena, &es_subcommands[i]));
    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++)
        json_array_append_new(checks, json_pack("{ss ss ss sb}", "name", check->name, "default",
                                                es_severity_name(check->severity), "description", check->description,
                                                "gate", !check->run));
    for (size_t i = 0; i < es_built_in_pack_count; i++)
        ES_PUSH(arena, &packs, es_built_in_packs[i].name);
    for (es_severity severity = ES_OFF; severity <= ES_ERROR; severity++)
        ES_PUSH(arena, &severities, es_severity_name(severity));
    return json_pack("{ss ss so so so so so so}", "version", ES_VERSION, "libclang", ES_LIBCLANG_PATH, "commands",
                     commands, "checks", checks, "severities", list_texts(severities), "packs", list_texts(packs),
                     "classes", list_texts(es_models_list_classes(arena, rules)), "configuration",
                     describe_record(&es_rules_schema));
}

int main(void)
{
    es_arena arena = {0};
    es_rules rules;
    es_error err;

    if (!es_rules_load_from(&arena, NULL, NULL, NULL, &rules, &err)) {
        fprintf(stderr, "print_tables: %s\n", err.message);
        return 1;
    }
    json_t *program = describe_program(&arena, &rules);
    bool ok = json_dumpf(program, stdout, JSON_INDENT(1)) == 0 && fflush(stdout) == 0;
    json_decref(program);
    es_rules_close(&rules);
    es_arena_free(&arena);
    return !ok;
}
