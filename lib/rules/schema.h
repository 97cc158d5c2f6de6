/* The keys of a configuration file or a pack. docs/configuration.md and docs/rules.md describes them. */
#ifndef ES_RULES_SCHEMA_H
#define ES_RULES_SCHEMA_H

#include "rules/reader.h"

/* Fills an es_rules. */
extern const es_schema es_rules_schema;

#endif
