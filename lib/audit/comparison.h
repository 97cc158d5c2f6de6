/* Compares an audit's results with a baseline, whose reviews in turn feed the analysis. */
#ifndef ES_AUDIT_COMPARISON_H
#define ES_AUDIT_COMPARISON_H

#include "audit/audit.h"
#include "baseline/gate.h"

/* Has the first analysis assume the baseline's reviews. Does nothing once the program has been analysed. */
void es_comparison_assume_reviews(es_audit *audit, const es_baseline *baseline);

/* Compares the results, as they are, with the severities that `rules` give. `commit` is the one that the baseline was
 * read from; NULL for the current baseline. */
es_gate es_comparison_gate(es_audit *audit, const es_baseline *baseline, const es_rules *rules, const char *commit);

/* Analyses again until the reviews that the analysis assumed are exactly those that still hold, and then compares. */
es_gate es_comparison_settle(es_audit *audit, const es_baseline *baseline);

/* es_comparison_settle, but it fails on a path that names nothing and on a scope that selects nothing. */
bool es_comparison_run(es_audit *audit, const es_baseline *baseline, es_gate *out, es_error *err);

#endif
