#include "rules/conventions.h"

#include "rules/reader.h"

/* bindings */

static bool check_binding(es_reader *reader, const es_yaml *mapping, const void *rule)
{
    const es_binding_rule *binding = rule;

    return binding->macros.count || binding->functions.count || binding->markers.count ||
           es_reader_fail(reader, mapping, "a binding needs the key \"macros\", \"functions\" or \"markers\"");
}

static const es_key binding_keys[] = {
    {ES_KEY(es_binding_rule, macros, es_read_patterns)},
    {ES_KEY(es_binding_rule, functions, es_read_patterns)},
    {ES_KEY(es_binding_rule, markers, es_read_patterns)},
    {0},
};
const es_schema es_binding_record = {"a binding", binding_keys, .size = sizeof(es_binding_rule),
                                     .check = check_binding};

/* preconditions */

static bool check_precondition(es_reader *reader, const es_yaml *mapping, const void *rule)
{
    const es_precondition_rule *precondition = rule;

    if (!precondition->flag && !precondition->is_required)
        return es_reader_fail(reader, mapping, "a precondition needs the key \"flag\", or \"required: true\"");
    if ((precondition->children.count || precondition->added_by.count) &&
        !(precondition->flag && precondition->children.count && precondition->added_by.count))
        return es_reader_fail(reader, mapping, "\"children\" and \"added_by\" need each other, and \"flag\"");
    return true;
}

static const es_choice truths[] = {{"false", false}, {"true", true}, {0}};
static const es_key precondition_keys[] = {
    {ES_KEY(es_precondition_rule, macro, es_read_pattern), .is_required = true},
    {ES_KEY(es_precondition_rule, classes, es_read_patterns), .is_required = true},
    {"required", es_read_choice, ES_FIELD(es_precondition_rule, is_required), .choices = truths},
    {ES_KEY(es_precondition_rule, flag, es_read_text)},
    {ES_KEY(es_precondition_rule, children, es_read_patterns)},
    {ES_KEY(es_precondition_rule, added_by, es_read_patterns)},
    {0},
};
const es_schema es_precondition_record = {"a precondition", precondition_keys, .size = sizeof(es_precondition_rule),
                                          .check = check_precondition};

/* events */

static const es_choice reaches[] = {{"participants", false}, {"all", true}, {0}};
static const es_key event_keys[] = {
    {ES_KEY(es_event_rule, fire, es_read_patterns), .is_required = true},
    {ES_KEY(es_event_rule, entities, es_read_patterns), .is_required = true},
    {ES_KEY(es_event_rule, alive, es_read_patterns), .is_required = true},
    {ES_KEY(es_event_rule, safe, es_read_patterns)},
    {"affects", es_read_choice, ES_FIELD(es_event_rule, affects_all), .choices = reaches},
    {0},
};
const es_schema es_event_record = {"an event rule", event_keys, .size = sizeof(es_event_rule)};
