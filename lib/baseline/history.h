/* The findings of `check --since` that two baselines give: what the later one no longer promises. */
#ifndef ES_BASELINE_HISTORY_H
#define ES_BASELINE_HISTORY_H

#include "baseline/changes.h"

/* Appends what the findings of `now` do not tell already. The gates are those of es_changes_between. */
void es_history_findings(const es_gate *then, const es_gate *now, es_findings *out);

/* A finding about a function, whose message is its id and then `predicate`. */
es_finding es_history_finding(es_arena *arena, const es_result *function, es_finding_kind kind, es_severity severity,
                              const char *predicate);

#endif
