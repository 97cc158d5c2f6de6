/* Finds where a change of the configuration demands less, whether or not any code takes advantage of it. */
#ifndef ES_RULES_LOOSENED_H
#define ES_RULES_LOOSENED_H

#include "rules/rules.h"

/* A sentence for each rule or setting of `before` that `after` lacks or has in a looser form, and for each exemption
 * that `after` adds. Neither may have been through es_declared_complete. */
es_strings es_rules_loosened(es_arena *arena, const es_rules *before, const es_rules *after);

#endif
