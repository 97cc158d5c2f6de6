#include "analysis/query/premises.h"

#include "analysis/query/dependencies.h"
#include "analysis/query/hooks.h"
#include "analysis/query/inferred.h"
#include "base/digest.h"

/* No other file sees inside. */
typedef struct es_premises {
    const es_rules *rules;
    es_rule_lookup *indexes;
    es_inferred inferred;
} es_premises;

void es_premises_set(es_analysis *analysis, const es_rules *rules)
{
    analysis->premises = ES_NEW(analysis->arena, es_premises);
    *analysis->premises = (es_premises){.rules = rules, .indexes = es_rule_lookup_of(analysis->arena, rules)};
    analysis->settings = (es_settings){.classes = &rules->classes,
                                       .exceptions = &rules->exceptions,
                                       .allocation_terminates = rules->allocation_terminates,
                                       .world_is_open = rules->world_is_open,
                                       .has_conditions = rules->conditions.count > 0};
}

uint64_t es_settings_digest(const es_analysis *analysis)
{
    const es_settings *settings = &analysis->settings;
    size_t flags = offsetof(es_settings, allocation_terminates);
    uint64_t digest = XXH3_64bits_withSeed((const char *)settings + flags, offsetof(es_settings, end) - flags,
                                           analysis->hooks->digest);

    ES_EACH(model, &analysis->premises->rules->models)
        digest = es_add_rule(digest, &model->origin);
    ES_EACH(class, settings->classes)
        digest = es_add_rule(digest, &class->origin);
    ES_EACH(exception, settings->exceptions)
        digest = es_digest_optional(es_digest_text(digest, exception->name), exception->base);
    return digest;
}

static es_premises *unrecorded(const es_analysis *analysis)
{
    if (analysis->dependencies)
        analysis->dependencies->is_incomplete = true;
    return analysis->premises;
}

const es_rules *es_all_rules(const es_analysis *analysis)
{
    return unrecorded(analysis)->rules;
}

es_rule_lookup *es_all_indexes(const es_analysis *analysis)
{
    return unrecorded(analysis)->indexes;
}

es_inferred *es_all_inferred(const es_analysis *analysis)
{
    return &unrecorded(analysis)->inferred;
}
