/* The rules of design by contract: conditions on fields, contract macros, checklists and the error budget. */
#ifndef ES_RULES_CONTRACTS_H
#define ES_RULES_CONTRACTS_H

#include "rules/reader.h"

/* Reads `Gte0`, `Range[0, 1)` and the like, in any case. Any other identifier, or one with `()`, is a predicate. */
bool es_condition_parse(const char *text, es_condition *out, es_error *err);

/* A pattern for this very name. It is closed with `rules`, and lives in `arena`, which must be theirs. */
es_pattern *es_rules_literal(es_arena *arena, const es_rules *rules, const char *name, es_location at);

/* For rules/schema.c. */
es_value_reader es_read_condition; /* es_condition */
es_value_reader es_read_budget;    /* es_budget */
extern const es_schema es_annotation_record;
extern const es_schema es_contract_record;
extern const es_schema es_checklist_record;

#endif
