/* Each answer is worked out once, together with a digest of all that it says. That of an empty answer is 0. */
#include "analysis/query/named.h"

#include "analysis/query/dependencies.h"
#include "analysis/query/premises.h"
#include "base/digest.h"

#include <assert.h>

typedef struct answer {
    const void *value;
    uint64_t digest;
} answer;

typedef struct macro_rules {
    const es_macro_rule *effect;
    const es_contract_rule *contract;
} macro_rules;

static answer find_macro(es_analysis *analysis, es_name name)
{
    const es_rules *rules = es_all_rules(analysis);
    es_hits hits = es_index_search(analysis->arena, &es_all_indexes(analysis)->macros, name);
    macro_rules *found = ES_NEW(analysis->arena, macro_rules);

    if (hits.count)
        found->effect = &rules->macros.items[hits.items[hits.count - 1].rule];
    ES_EACH(rule, &rules->contracts)
        if (es_pattern_matches(rule->match, name))
            found->contract = rule;
    return (answer){found, ES_ADD_RULE(ES_ADD_RULE(0, found->effect), found->contract)};
}

static answer find_holder(es_analysis *analysis, es_name field)
{
    const es_function_rule *rules = es_all_rules(analysis)->functions.items;
    es_hits hits = es_index_search(analysis->arena, &es_all_indexes(analysis)->functions, field);
    const es_function_rule *found = NULL;

    ES_EACH(hit, &hits)
        if (rules[hit->rule].effect != ES_EFFECT_UNSAID)
            found = &rules[hit->rule];
    return (answer){found, ES_ADD_RULE(0, found)};
}

/* The rest of a condition is parsed from its text. */
static answer find_conditions(es_analysis *analysis, es_name field)
{
    es_conditions *list = ES_NEW(analysis->arena, es_conditions);
    uint64_t digest = 0;

    ES_EACH(condition, &es_all_rules(analysis)->conditions) {
        if (condition->field != field && !es_patterns_match(&condition->fields, field))
            continue;
        ES_PUSH(analysis->arena, list, condition);
        digest = es_digest_optional(es_digest_optional(digest, condition->holds.text), condition->name);
    }
    return (answer){list, digest};
}

static answer find_handle_function(es_analysis *analysis, es_name key)
{
    const es_handle_function *handle = es_map_get(&es_all_inferred(analysis)->handle_function_by_key, key);

    if (!handle)
        return (answer){0};
    const int64_t numbers[] = {handle->role,    handle->is_counted,       handle->output,    handle->knows_success,
                               handle->success, handle->holds_on_failure, handle->shown.site};
    uint64_t digest = es_digest_optional(es_digest_text(0, handle->release->key), handle->shown.function);

    for (size_t i = 0; i < ES_COUNT(numbers); i++)
        digest = es_stir(digest, (uint64_t)numbers[i]);
    return (answer){handle, es_stir(digest, handle->release->fingerprint)};
}

static answer find_handle_type(es_analysis *analysis, es_name key)
{
    const void *found = es_map_get(&es_all_inferred(analysis)->handle_types, key);

    return (answer){found, found != NULL};
}

static answer (*const finders[])(es_analysis *, es_name) = {find_macro, find_holder, find_conditions,
                                                            find_handle_function, find_handle_type};

static_assert(ES_COUNT(finders) == ES_NAMED_QUERIES, "one for each kind from ES_QUERY_MACRO on, in that order");

static const answer *answer_to(es_analysis *analysis, es_query_kind query, es_name name)
{
    es_map *known = &analysis->named[query - ES_QUERY_MACRO];
    answer *found = es_map_get(known, name);

    if (found)
        return found;
    struct es_dependencies *dependencies = es_dependencies_pause(analysis);

    found = ES_NEW(analysis->arena, answer);
    *found = finders[query - ES_QUERY_MACRO](analysis, name);
    es_map_put(analysis->arena, known, name, found);
    analysis->dependencies = dependencies;
    return found;
}

uint64_t es_named_digest(es_analysis *analysis, es_query_kind query, es_name name)
{
    return answer_to(analysis, query, name)->digest;
}

static const void *ask(es_analysis *analysis, es_query_kind query, es_name name)
{
    const answer *found = answer_to(analysis, query, name);

    es_note_named(analysis, query, name, found->digest);
    return found->value;
}

const es_macro_rule *es_macro_rule_at(es_analysis *analysis, const es_site *site)
{
    ES_EACH(use, &site->macros) {
        const es_macro_rule *rule = ((const macro_rules *)ask(analysis, ES_QUERY_MACRO, use->name))->effect;

        /* An assertion's condition is the caller's code, and runs as written. */
        if (rule && (rule->effect != ES_EFFECT_TERMINATES || !use->in_argument))
            return rule;
    }
    return NULL;
}

const es_contract_rule *es_contract_rule_of(es_analysis *analysis, es_name macro)
{
    return ((const macro_rules *)ask(analysis, ES_QUERY_MACRO, macro))->contract;
}

const es_function_rule *es_holder_rule_of(es_analysis *analysis, es_name field)
{
    return ask(analysis, ES_QUERY_HOLDER, field);
}

const es_conditions *es_conditions_of(es_analysis *analysis, es_name field)
{
    return ask(analysis, ES_QUERY_CONDITIONS, field);
}

const es_handle_function *es_handle_function_of(es_analysis *analysis, const es_function *function)
{
    return ask(analysis, ES_QUERY_HANDLE_FUNCTION, function->key);
}

bool es_is_handle_type(es_analysis *analysis, es_name type)
{
    return type && ask(analysis, ES_QUERY_HANDLE_TYPE, type);
}
