/* The findings of `check --since` that two configurations give. */
#ifndef ES_AUDIT_SINCE_RULES_H
#define ES_AUDIT_SINCE_RULES_H

#include "audit/audit.h"

/* Appends the settings and rules that were loosened, and the files that have left the scope and are not keys of `told`.
 * Analyses the program again with the earlier `rules`, which it completes, and appends the levels and findings that the
 * change alone has improved. */
bool es_since_rules(es_audit *audit, es_rules *rules, es_map *told, es_findings *out, es_error *err);

#endif
