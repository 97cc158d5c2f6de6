#include "rules/contracts.h"

#include "base/limits.h"
#include "base/spelling.h"
#include "rules/pattern.h"
#include "rules/private.h"

#include <ctype.h>
#include <math.h>
#include <strings.h>

/* holds */

static const es_condition named_conditions[] = {
    {.text = "MemSafe", .kind = ES_HOLDS_NOT_BLANK},
    {.text = "Contract*", .kind = ES_HOLDS_NOT_BLANK},
    {.text = "Name", .kind = ES_HOLDS_NOT_BLANK},
    {.text = "MemSafeContainer", .kind = ES_HOLDS_NO_NULL_ELEMENT},
    {.text = "ID", .kind = ES_HOLDS_OUTSIDE, .low = -1, .high = -1},
    {.text = "True", .kind = ES_HOLDS_OUTSIDE},
    {.text = "False", .kind = ES_HOLDS_WITHIN},
    {.text = "Gte0", .kind = ES_HOLDS_WITHIN, .high = INFINITY},
    {.text = "Gt0", .kind = ES_HOLDS_WITHIN, .high = INFINITY, .is_low_open = true},
    {.text = "Lte0", .kind = ES_HOLDS_WITHIN, .low = -INFINITY},
    {.text = "Lt0", .kind = ES_HOLDS_WITHIN, .low = -INFINITY, .is_high_open = true},
};

/* A number that may have spaces and `_` in it, and `f` after it. */
static bool parse_bound(const char *from, const char *to, long double *out)
{
    char digits[64];
    size_t length = 0;
    char *rest;

    for (; from < to && length + 1 < sizeof digits; from++)
        if (*from != '_' && !isspace((unsigned char)*from))
            digits[length++] = *from;
    digits[length] = '\0';
    *out = strtold(digits, &rest);
    return from == to && rest != digits && !isnan(*out) && (!*rest || strcmp(rest, "f") == 0);
}

static bool parse_range(const char *open, es_condition *out, es_error *err)
{
    const char *comma = strchr(open, ',');
    const char *close = open + strlen(open) - 1;

    out->kind = ES_HOLDS_WITHIN;
    out->is_low_open = *open == '(';
    out->is_high_open = *close == ')';
    if (!comma || (*close != ')' && *close != ']') || !parse_bound(open + 1, comma, &out->low) ||
        !parse_bound(comma + 1, close, &out->high))
        return es_error_set(err, "\"%.200s\" is no range; write Range[0, 100], with a round bracket at an open end",
                            out->text);
    return out->low < out->high || (out->low == out->high && !out->is_low_open && !out->is_high_open) ||
           es_error_set(err, "no value lies in \"%.200s\"", out->text);
}

bool es_condition_parse(const char *text, es_condition *out, es_error *err)
{
    size_t length = 0;

    for (size_t i = 0; i < ES_COUNT(named_conditions); i++) {
        if (strcasecmp(text, named_conditions[i].text) == 0) {
            *out = named_conditions[i];
            return true;
        }
    }
    *out = (es_condition){.text = es_intern(text)};
    while (isalnum((unsigned char)text[length]) || text[length] == '_')
        length++;
    const char *rest = text + length + strspn(text + length, " ");
    if (length == strlen("Range") && strncasecmp(text, "Range", length) == 0 && *rest)
        return parse_range(rest, out, err);
    if (!length || (*rest && strcmp(rest, "()") != 0))
        return es_error_set(err, "\"%.200s\" is neither a condition nor the name of a method", text);
    out->kind = ES_HOLDS_PREDICATE;
    out->text = es_intern_n(text, length);
    return true;
}

bool es_read_condition(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    es_condition *condition = field;
    const char *text = NULL;
    es_strings valid = {0};

    if (!es_read_text(reader, key, value, &text))
        return false;
    if (!es_condition_parse(text, condition, reader->err))
        return es_reader_locate(reader, value);
    /* A predicate needs its brackets here, or a misspelt condition would be taken for a predicate. */
    if (condition->kind != ES_HOLDS_PREDICATE || strchr(text, '('))
        return true;
    for (size_t i = 0; i < ES_COUNT(named_conditions); i++)
        ES_PUSH(reader->arena, &valid, named_conditions[i].text);
    ES_PUSH(reader->arena, &valid, "Range[a,b]");
    if (!es_nearest_spelling(text, valid.items, valid.count))
        ES_PUSH(reader->arena, &valid, es_arena_printf(reader->arena, "%s()", text));
    return es_reader_fail_unknown(reader, value, "value", " for \"holds\"", &valid);
}

es_pattern *es_rules_literal(es_arena *arena, const es_rules *rules, const char *name, es_location at)
{
    es_pattern *pattern = es_pattern_new(arena, es_arena_printf(arena, "\\Q%s\\E", name), at);

    ES_PUSH(arena, &rules->private_->patterns, pattern);
    return pattern;
}

/* annotations, contracts and checklists */

static const es_key annotation_keys[] = {
    {ES_KEY(es_annotation_rule, macro, es_read_text), .is_required = true},
    {ES_KEY(es_annotation_rule, key, es_read_text), .is_required = true},
    {0},
};
const es_schema es_annotation_record = {"an annotation", annotation_keys, .size = sizeof(es_annotation_rule)};

static const es_choice contract_times[] = {{"here", false}, {"on-exit", true}, {0}};
static const es_key contract_keys[] = {
    {ES_KEY(es_contract_rule, match, es_read_pattern), .is_required = true},
    {"checked", es_read_choice, offsetof(es_contract_rule, is_on_exit), sizeof(bool), .choices = contract_times},
    {0},
};
const es_schema es_contract_record = {"a contract", contract_keys, .size = sizeof(es_contract_rule),
                                      .may_be_bare = true};

static const es_key checklist_keys[] = {
    {ES_KEY(es_checklist_rule, steps, es_read_text), .is_required = true},
    {ES_KEY(es_checklist_rule, scope, es_read_pattern), .is_required = true},
    {ES_KEY(es_checklist_rule, reset, es_read_patterns)},
    {ES_KEY(es_checklist_rule, queries, es_read_patterns)},
    {0},
};
const es_schema es_checklist_record = {"a checklist rule", checklist_keys, .size = sizeof(es_checklist_rule)};

/* budget */

static bool read_points(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    const char *text = NULL;
    char *rest;

    if (!es_read_text(reader, key, value, &text))
        return false;
    unsigned long points = strtoul(text, &rest, 10);
    unsigned least = key->is_required ? 1 : 0;
    if (!isdigit((unsigned char)*text) || *rest || points < least || points > ES_MOST_RULE_POINTS)
        return es_reader_fail(reader, value, "\"%s\" needs a whole number from %u to %d, not \"%.200s\"", key->name,
                              least, ES_MOST_RULE_POINTS, text);
    *(uint32_t *)field = (uint32_t)points;
    return true;
}

bool es_read_budget(es_reader *reader, const es_key *key, const es_yaml *value, void *field)
{
    static const es_key keys[] = {
        {ES_KEY(es_budget, limit, read_points), .is_required = true},
        {ES_KEY(es_budget, warning, read_points)},
        {ES_KEY(es_budget, error, read_points)},
        {0},
    };
    static const es_schema record = {"the budget", keys, .size = sizeof(es_budget)};

    (void)key;
    *(es_budget *)field = (es_budget){.origin = es_reader_origin(reader, value), .warning = 1, .error = 3};
    return es_read_record(reader, &record, value, field);
}
