/* Rules are compared key by key, as the schema lists them, so a new key needs no code here. Patterns are compared as
 * texts: one that was rewritten counts as loosened. */
#include "rules/loosened.h"

#include "rules/contracts.h"
#include "rules/schema.h"

/* The keys that make demands of the code, and those that exempt it. The other keys describe unseen code, and affect
 * only the levels. */
static const char *const demands[] = {"pairs",     "invariants", "read_only",     "annotations",
                                      "contracts", "checklists", "preconditions", "bindings",
                                      "events",    "verifies",   "teardown",      NULL};
static const char *const exemptions[] = {"by_design", "noexcept_allowed", "not_inferred", NULL};

/* Within a rule: the lists that demand less as they grow, and the texts that only a reader uses. */
static const char *const permissive_lists[] = {"writers", "restored_by", "alive", "safe", "reset", "queries", NULL};
static const char *const labels[] = {"name", "reason", NULL};

typedef ES_ARRAY(char) any_list;

typedef struct comparison {
    es_arena *arena;
    es_strings found;
} comparison;

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcmp(word, *words) != 0)
        words++;
    return *words != NULL;
}

static const void *field_of(const void *record, const es_key *key)
{
    return (const char *)record + key->offset;
}

static bool are_same_texts(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

/* NULL unless the key holds one text or pattern, and it is set. */
static const char *text_of(const void *rule, const es_key *key)
{
    if (key->read == es_read_text)
        return *(const char *const *)field_of(rule, key);
    const es_pattern *pattern = key->read == es_read_pattern ? *(es_pattern *const *)field_of(rule, key) : NULL;
    return pattern ? es_pattern_text(pattern) : NULL;
}

static bool has_pattern(const es_patterns *patterns, const es_pattern *wanted)
{
    ES_EACH(pattern, patterns)
        if (strcmp(es_pattern_text(*pattern), es_pattern_text(wanted)) == 0)
            return true;
    return false;
}

static bool has_all(const es_patterns *patterns, const es_patterns *wanted)
{
    ES_EACH(pattern, wanted)
        if (!has_pattern(patterns, *pattern))
            return false;
    return true;
}

static bool implies(const es_condition *after, const es_condition *before)
{
    if (after->kind != before->kind)
        return false;
    if (before->kind != ES_HOLDS_WITHIN)
        return are_same_texts(after->text, before->text);
    return (after->low > before->low || (after->low == before->low && after->is_low_open >= before->is_low_open)) &&
           (after->high < before->high || (after->high == before->high && after->is_high_open >= before->is_high_open));
}

static bool key_is_kept(const es_key *key, const void *before, const void *after)
{
    const void *old = field_of(before, key);
    const void *now = field_of(after, key);

    if (key->read == es_read_pattern || key->read == es_read_text)
        return is_among(key->name, labels) || are_same_texts(text_of(before, key), text_of(after, key));
    if (key->read == es_read_condition)
        return implies(now, old);
    if (key->read != es_read_patterns)
        return memcmp(old, now, key->size) == 0;
    if (!is_among(key->name, permissive_lists))
        return has_all(now, old);
    /* Without `writers`, anything may write. */
    if (strcmp(key->name, "writers") == 0 && !(((const es_patterns *)old)->count && ((const es_patterns *)now)->count))
        return !((const es_patterns *)old)->count;
    return has_all(old, now);
}

/* An edit leaves most rules in their order, so the search starts at `*last`, where the previous one ended. */
static bool is_kept(const es_schema *record, const void *rule, const any_list *others, uint32_t *last)
{
    for (uint32_t step = 0; step < others->count; step++) {
        uint32_t i = (*last + step) % others->count;
        const es_key *key = record->keys;

        while (key->name && key_is_kept(key, rule, others->items + i * record->size))
            key++;
        if (!key->name) {
            *last = i;
            return true;
        }
    }
    return false;
}

/* By its first key. */
static const char *name_of(const es_schema *record, const void *rule)
{
    for (const es_key *key = record->keys; key->name; key++) {
        const es_patterns *list = key->read == es_read_patterns ? field_of(rule, key) : NULL;

        if (text_of(rule, key) || (list && list->count))
            return list ? es_pattern_text(list->items[0]) : text_of(rule, key);
    }
    return "";
}

/* Reports each entry that `from` has under `key` and `to` lacks. */
static void add_unmatched(comparison *c, const es_key *key, const es_rules *from, const es_rules *to, const char *fate)
{
    const any_list *rules = field_of(from, key);
    es_strings names = {0};
    uint32_t last = 0;

    for (uint32_t i = 0; key->record && i < rules->count; i++) {
        const void *rule = rules->items + i * key->record->size;

        if (!is_kept(key->record, rule, field_of(to, key), &last))
            ES_PUSH(c->arena, &names, name_of(key->record, rule));
    }
    for (uint32_t i = 0; !key->record && i < rules->count; i++) {
        const es_pattern *pattern = ((const es_patterns *)field_of(from, key))->items[i];

        if (!has_pattern(field_of(to, key), pattern))
            ES_PUSH(c->arena, &names, es_pattern_text(pattern));
    }
    ES_EACH(name, &names)
        ES_PUSH(c->arena, &c->found, es_arena_printf(c->arena, "the rule \"%s\" of `%s` %s", *name, key->name, fate));
}

static void add_if(comparison *c, bool is_so, const char *sentence)
{
    if (is_so)
        ES_PUSH(c->arena, &c->found, sentence);
}

static bool are_same_lists(const es_strings *a, const es_strings *b)
{
    for (uint32_t i = 0; a->count == b->count && i < a->count; i++)
        if (strcmp(a->items[i], b->items[i]) != 0)
            return false;
    return a->count == b->count;
}

static void compare_settings(comparison *c, const es_rules *before, const es_rules *after)
{
    const es_budget *old = &before->budget;
    const es_budget *now = &after->budget;

    add_if(c, after->allocation_terminates && !before->allocation_terminates,
           "`allocation` went from throws to terminates");
    add_if(c, before->has_header_flags && !are_same_lists(&before->header_flags, &after->header_flags),
           "`header_flags` changed, so other code may be compiled");
    add_if(c, before->world_is_open && !after->world_is_open, "`world` went from open to closed");
    add_if(c, before->also_report & ~after->also_report, "`also_report` names less than it did");
    add_if(c,
           old->limit &&
               (!now->limit || now->limit > old->limit || now->warning < old->warning || now->error < old->error),
           "the error budget was removed or raised");
    ES_EACH(glob, &after->tolerate_errors) {
        bool is_known = false;

        ES_EACH(known, &before->tolerate_errors)
            is_known |= strcmp(*known, *glob) == 0;
        add_if(c, !is_known, es_arena_printf(c->arena, "errors in %s are now tolerated", *glob));
    }
}

es_strings es_rules_loosened(es_arena *arena, const es_rules *before, const es_rules *after)
{
    comparison c = {.arena = arena};

    for (const es_key *key = es_rules_schema.keys; key->name; key++) {
        if (is_among(key->name, demands))
            add_unmatched(&c, key, before, after, "was deleted or loosened");
        else if (is_among(key->name, exemptions))
            add_unmatched(&c, key, after, before, "is a new exemption");
    }
    compare_settings(&c, before, after);
    return c.found;
}
