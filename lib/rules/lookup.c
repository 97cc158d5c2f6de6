#include "rules/lookup.h"

#define ADD_MATCHES(arena, index, list)             \
    for (uint32_t i_ = 0; i_ < (list)->count; i_++) \
    es_index_add(arena, index, (list)->items[i_].match, (es_hit){i_, 0})

static void add_parts(es_arena *arena, es_pattern_index *index, const es_patterns *patterns, es_hit first)
{
    for (uint32_t i = 0; i < patterns->count; i++)
        es_index_add(arena, index, patterns->items[i], (es_hit){first.rule, first.part + i});
}

es_rule_lookup *es_rule_lookup_of(es_arena *arena, const es_rules *rules)
{
    es_rule_lookup *lookup = ES_NEW(arena, es_rule_lookup);

    ADD_MATCHES(arena, &lookup->functions, &rules->functions);
    ADD_MATCHES(arena, &lookup->macros, &rules->macros);
    ADD_MATCHES(arena, &lookup->allocators, &rules->allocators);
    ADD_MATCHES(arena, &lookup->unobservable, &rules->unobservable);
    ADD_MATCHES(arena, &lookup->guards, &rules->guards);
    ADD_MATCHES(arena, &lookup->types, &rules->types);
    ADD_MATCHES(arena, &lookup->by_design, &rules->by_design);
    for (uint32_t i = 0; i < rules->pairs.count; i++) {
        es_index_add(arena, &lookup->pairs, rules->pairs.items[i].acquire, (es_hit){i, ES_PAIR_ACQUIRE});
        es_index_add(arena, &lookup->pairs, rules->pairs.items[i].release, (es_hit){i, ES_PAIR_RELEASE});
    }
    for (uint32_t i = 0; i < rules->invariants.count; i++) {
        const es_invariant_rule *rule = &rules->invariants.items[i];

        add_parts(arena, &lookup->fields, &rule->fields, (es_hit){i, 0});
        add_parts(arena, &lookup->calls, &rule->calls, (es_hit){i, rule->fields.count});
        add_parts(arena, &lookup->restored_by, &rule->restored_by, (es_hit){i, 0});
    }
    return lookup;
}
