/* The error budget: how much `check` tolerates before it fails. */
#ifndef ES_AUDIT_BUDGET_H
#define ES_AUDIT_BUDGET_H

#include "audit/audit.h"

/* Counts the points of all that was `judged`, and adds to `shown` a finding that says what is left: an error once
 * the limit is reached, else a note. Does nothing without a budget. */
void es_budget_judge(es_audit *audit, const es_results *judged, es_results *shown);

/* Whether the budget is all that makes `shown` fail. */
bool es_budget_is_only_error(const es_results *shown);

#endif
