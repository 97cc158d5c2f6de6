/* A miner looks for one kind of rule and appends candidates. suggest.c keeps the best, and trial.c tries them out. */
#ifndef ES_SUGGEST_MINING_H
#define ES_SUGGEST_MINING_H

#include "rules/pattern.h"
#include "suggest/profile.h"
#include "suggest/suggest.h"

void es_mine_fields(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out);
void es_mine_companions(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out);
void es_mine_flags(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out);
void es_mine_pairs(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out);
/* Leaves out the functions that are in one of the pairs in `out`. */
void es_mine_setters(es_analysis *analysis, const es_profiles *profiles, es_suggestions *out);
void es_mine_unknown_callees(es_analysis *analysis, const es_results *results, es_suggestions *out);

/* Analyses again with the suggestions, whose unknown callees come last, and fills in what they change. */
void es_trial_run(es_analysis *analysis, const es_results *before, es_suggestions *suggestions);

/* Best first, and otherwise by name. */
void es_suggestions_rank(es_suggestions *suggestions);

/* Like es_name_pattern, for any of these names. */
const char *es_names_pattern(es_arena *arena, const es_name *names, uint32_t count);

/* Whether the names belong to one class or namespace. */
bool es_share_scope(es_name a, es_name b);

/* Whether an `unobservable` rule matches the name. */
bool es_is_declared_unobservable(const es_rules *rules, es_name name);

/* Appends, unless it is the last already. */
void es_sighting_add(es_arena *arena, es_definitions *list, const es_definition *definition);

#endif
