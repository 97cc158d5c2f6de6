/* What the miners share. Each appends candidates; suggest.c ranks them, and trial.c tries them out. */
#ifndef ES_SUGGEST_MINING_H
#define ES_SUGGEST_MINING_H

#include "suggest/actions.h"
#include "suggest/suggest.h"

void es_mine_fields(es_analysis *analysis, const es_conducts *conducts, es_suggestions *out);
void es_mine_pairs(es_analysis *analysis, const es_conducts *conducts, es_suggestions *out);
void es_mine_setters(es_analysis *analysis, const es_conducts *conducts, es_suggestions *out);
void es_mine_unknown_callees(es_analysis *analysis, const es_results *results, es_suggestions *out);

/* The rule that says of the bodiless functions with this name what is assumed of them now. It has no pattern. */
es_function_rule es_assumed_rule(const es_analysis *analysis, es_name name);

/* Analyses again with the suggestions, which are of one kind, and fills in what they change. */
void es_trial_run(es_analysis *analysis, const es_results *before, es_suggestions *suggestions);

/* Best first, and otherwise by name. */
void es_suggestions_rank(es_suggestions *suggestions);

/* The pattern that matches just this name. It is valid between YAML's single quotes. */
const char *es_name_pattern(es_arena *arena, es_name name);

#endif
