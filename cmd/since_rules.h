/* The findings of `check --since` that two configurations give. */
#ifndef ES_CMD_SINCE_RULES_H
#define ES_CMD_SINCE_RULES_H

#include "audit.h"

/* Appends the checks that were turned down and the errors that are now tolerated. Analyses the
 * program again with the earlier `rules`, and appends the levels and findings that the change alone has improved. */
bool es_since_rules(es_audit *audit, const es_rules *rules, es_findings *out, es_error *err);

#endif
