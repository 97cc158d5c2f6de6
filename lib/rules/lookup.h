/* Finds the rules of each list that match a name. */
#ifndef ES_RULES_LOOKUP_H
#define ES_RULES_LOOKUP_H

#include "rules/index.h"

enum es_pair_part { ES_PAIR_ACQUIRE, ES_PAIR_RELEASE };

/* An index of each list of es_rules that has this name. */
typedef struct es_rule_lookup {
    es_pattern_index functions, macros, allocators, unobservable, guards, types, by_design;
    es_pattern_index pairs;                      /* a part is an es_pair_part */
    es_pattern_index fields, calls, restored_by; /* of the invariants; the parts of `calls` follow the fields */
} es_rule_lookup;

/* Covers the rules that there are now, and lives in `arena`. */
es_rule_lookup *es_rule_lookup_of(es_arena *arena, const es_rules *rules);

#endif
