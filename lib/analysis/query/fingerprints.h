/* The program's entities by their essences, which is how a kept summary names them. */
#ifndef ES_ANALYSIS_QUERY_FINGERPRINTS_H
#define ES_ANALYSIS_QUERY_FINGERPRINTS_H

#include "analysis/term/term.h"
#include "ir/program.h"

typedef struct es_roster {
    es_arena *arena;
    es_map types, globals;
    es_map functions; /* bodies, declarations, and the dispatchers made so far */
    es_map fields;    /* their keys, by es_field_essence */
    es_map slots;     /* those made so far */
    es_map lists;     /* the digests of the hierarchy's lists, by their addresses */
} es_roster;

/* The roster lives in `arena`. */
es_roster *es_roster_of(es_arena *arena, const es_program *program);

/* Changes with anything in the class that declares the field. */
uint64_t es_field_essence(const es_member *member);

void es_roster_add_slot(es_roster *roster, const es_slot *slot);
void es_roster_add_function(es_roster *roster, const es_function *function);

#endif
