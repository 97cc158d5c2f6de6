#include "rules/standards.h"

#include "base/text.h"
#include "results/causes.h"

/* ---- Reading ---- */

static const es_choice extents[] = {
    {"not", ES_DECIDED_NOT}, {"partly", ES_DECIDED_PARTLY}, {"fully", ES_DECIDED_FULLY}, {0}};
static const es_choice defects[] = {{"dangling", 1 << ES_DEFECT_DANGLING},
                                    {"leak", 1 << ES_DEFECT_LEAK},
                                    {"unbalanced", 1 << ES_DEFECT_UNBALANCED},
                                    {0}};
static const es_choice duties[] = {{"constructor", ES_DUTY_CONSTRUCTOR},
                                   {"destructor", ES_DUTY_DESTRUCTOR},
                                   {"deallocation", ES_DUTY_DEALLOCATION},
                                   {"move", ES_DUTY_MOVE},
                                   {"swap", ES_DUTY_SWAP},
                                   {0}};

static bool check_rule(es_reader *reader, const es_yaml *mapping, const void *record)
{
    const es_standard_rule *rule = record;

    ES_EACH(check, &rule->checks)
        if (reader->check_names && !es_strings_have(reader->check_names, *check))
            return es_reader_fail(reader, mapping, "there is no check \"%s\"", *check);
    return (rule->decided == ES_DECIDED_NOT) == !rule->checks.count ||
           es_reader_fail(reader, mapping, "a rule is decided exactly if it has checks");
}

static const es_key rule_keys[] = {
    {ES_KEY(es_standard_rule, id, es_read_text), .is_required = true},
    {ES_KEY(es_standard_rule, says, es_read_text), .is_required = true},
    {ES_KEY(es_standard_rule, decided, es_read_choice), .choices = extents, .is_required = true},
    {ES_KEY(es_standard_rule, checks, es_read_texts)},
    {ES_KEY(es_standard_rule, defects, es_read_flags), .choices = defects},
    {ES_KEY(es_standard_rule, of, es_read_flags), .choices = duties},
    {ES_KEY(es_standard_rule, remark, es_read_text)},
    {0},
};
static const es_schema rule_record = {"a standard's rule", rule_keys, .size = sizeof(es_standard_rule),
                                      .check = check_rule};

static const es_key standard_keys[] = {
    {ES_KEY(es_standard, name, es_read_text), .is_required = true},
    {ES_KEY(es_standard, rules, es_read_rules), .record = &rule_record},
    {0},
};
const es_schema es_standard_record = {"a coding standard", standard_keys, .size = sizeof(es_standard)};

static bool check_deviation(es_reader *reader, const es_yaml *mapping, const void *record)
{
    const es_yaml *named = es_document_find(mapping, "rule");
    es_strings ids = {0};

    ES_EACH(standard, &reader->rules->coding_standards)
        ES_EACH(rule, &standard->rules)
            if (rule->decided != ES_DECIDED_NOT)
                ES_PUSH(reader->arena, &ids, rule->id);
    if (!ids.count)
        return es_reader_fail(reader, named, "a deviation needs \"standards\" to name the standard of its rule");
    return es_strings_have(&ids, ((const es_deviation *)record)->rule) ||
           es_reader_fail_unknown(reader, named, "rule", " among those that esaudit decides", &ids);
}

static const es_key deviation_keys[] = {
    {ES_KEY(es_deviation, rule, es_read_text), .is_required = true},
    {ES_KEY(es_deviation, match, es_read_pattern), .is_required = true},
    {ES_KEY(es_deviation, reason, es_read_text), .is_required = true},
    {ES_KEY(es_deviation, by, es_read_text), .is_required = true},
    {0},
};
const es_schema es_deviation_record = {"a deviation", deviation_keys, .size = sizeof(es_deviation),
                                       .check = check_deviation};

/* ---- Matching ---- */

bool es_standard_rule_covers(const es_standard_rule *rule, const es_result *function)
{
    return !rule->of || rule->of & function->duties;
}

bool es_standard_rule_is_broken_by(const es_standard_rule *rule, const char *check, const es_result *function,
                                   es_defect_kind defect)
{
    return es_strings_have(&rule->checks, check) && es_standard_rule_covers(rule, function) &&
           (defect == ES_DEFECT_ABSENT || !rule->defects || rule->defects & 1U << defect);
}

static es_strings broken_by(es_arena *arena, const es_rules *rules, const char *check, const es_result *function,
                            es_defect_kind defect)
{
    es_strings ids = {0};

    ES_EACH(standard, &rules->coding_standards)
        ES_EACH(rule, &standard->rules)
            if (es_standard_rule_is_broken_by(rule, check, function, defect))
                ES_PUSH(arena, &ids, rule->id);
    return ids;
}

void es_standards_cite(es_arena *arena, const es_rules *rules, es_results *results)
{
    if (!rules->coding_standards.count)
        return;
    es_root_causes causes = es_root_causes_of(arena, results->functions.items, results->functions.count);

    ES_EACH(finding, &results->findings)
        if (finding->function)
            finding->standard_rules = broken_by(arena, rules, finding->check, finding->function, ES_DEFECT_ABSENT);
    ES_EACH(cause, &causes)
        ((es_root_cause *)*cause)->standard_rules = broken_by(arena, rules, es_finding_kind_name(ES_FINDING_UNSAFE),
                                                              (*cause)->function, (*cause)->witness->kind);
}

const es_deviation *es_deviation_for(const es_rules *rules, const es_standard_rule *rule, const es_result *function)
{
    const es_deviation *found = NULL;

    ES_EACH(deviation, &rules->deviations)
        if (strcmp(deviation->rule, rule->id) == 0 && es_pattern_matches(deviation->match, function->definition->name))
            found = deviation;
    return found;
}

bool es_rules_audit_initialisers(const es_rules *rules)
{
    ES_EACH(setting, &rules->checks)
        if (strcmp(setting->check, "throwing-initialiser") == 0)
            return setting->severity != ES_OFF;
    return false;
}
