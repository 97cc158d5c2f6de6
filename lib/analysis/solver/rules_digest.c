/* Digests the rules, for the keys of the summary cache. */
#include "analysis/solver/rules_digest.h"

#include "analysis/query/hooks.h"
#include "analysis/query/inferred.h"
#include "base/digest.h"

static uint64_t add_patterns(uint64_t digest, const es_patterns *patterns)
{
    ES_EACH(pattern, patterns)
        digest = es_digest_optional(digest, es_pattern_text(*pattern));
    return es_stir(digest, patterns->count);
}

uint64_t es_rules_digest(const es_analysis *analysis)
{
    const es_rules *rules = analysis->rules;
    uint64_t digest = es_stir(rules->text_digest, es_stir(analysis->hooks->digest, analysis->inferred->digest));

    ES_EACH(rule, &rules->invariants) {
        digest = add_patterns(es_digest_optional(es_digest_optional(digest, rule->name), rule->origin.at.file),
                              &rule->fields);
        digest = es_stir(digest, rule->origin.at.line); /* a summary holds the origins that it cites */
    }
    ES_EACH(condition, &rules->conditions) {
        digest = es_digest_optional(
            es_digest_optional(es_digest_optional(digest, condition->holds.text), condition->field), condition->name);
        digest = add_patterns(digest, &condition->fields);
    }
    return digest;
}
