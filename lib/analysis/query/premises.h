/* The rules and what has been inferred, as wholes. A summary may rest on them only through the settings, which are part
 * of every key, or through a lookup that records its answer. */
#ifndef ES_ANALYSIS_QUERY_PREMISES_H
#define ES_ANALYSIS_QUERY_PREMISES_H

#include "analysis/query/lookup.h"

/* Sets `analysis->premises` and `analysis->settings`. Nothing is inferred yet. */
void es_premises_set(es_analysis *analysis, const es_rules *rules);

/* Covers the settings, the models and the hooks. Call es_hooks_find first. */
uint64_t es_settings_digest(const es_analysis *analysis);

/* Calling one of these while dependencies are recorded keeps that summary out of the cache, since nothing tells what
 * was read. A recorded lookup calls them after es_dependencies_pause. */
const es_rules *es_all_rules(const es_analysis *analysis);
es_rule_lookup *es_all_indexes(const es_analysis *analysis);
struct es_inferred *es_all_inferred(const es_analysis *analysis);

/* Stands for all that the rule says, but not for where in its file it is. `origin` may be NULL. */
static inline uint64_t es_add_rule(uint64_t digest, const es_origin *origin)
{
    return origin ? es_stir(digest + 1, origin->digest) : digest * 2;
}

/* The same for a pointer to any kind of rule. */
#define ES_ADD_RULE(digest, rule) es_add_rule(digest, (rule) ? &(rule)->origin : NULL)

#endif
