#include "analysis/premises.h"

#include <xxhash.h>

static uint64_t add_text(uint64_t digest, const char *text)
{
    return text ? XXH3_64bits_withSeed(text, strlen(text) + 1, digest) : es_stir(digest, 0);
}

static uint64_t add_patterns(uint64_t digest, const es_patterns *patterns)
{
    ES_EACH(pattern, patterns)
        digest = add_text(digest, es_pattern_text(*pattern));
    return es_stir(digest, patterns->count);
}

uint64_t es_premises_digest(const es_analysis *analysis)
{
    const es_rules *rules = analysis->rules;
    uint64_t digest = es_stir(rules->text_digest, analysis->project_arms_streams);

    ES_EACH(rule, &rules->invariants) {
        digest = add_patterns(add_text(add_text(digest, rule->name), rule->origin.at.file), &rule->fields);
        digest = es_stir(digest, rule->origin.at.line);
    }
    ES_EACH(condition, &rules->conditions) {
        digest = add_text(add_text(add_text(digest, condition->holds.text), condition->field), condition->name);
        digest = add_patterns(digest, &condition->fields);
    }
    return digest;
}
