/* An index of the program's entities by fingerprint, which is how a cached summary refers to them. */
#ifndef ES_ANALYSIS_QUERY_FINGERPRINTS_H
#define ES_ANALYSIS_QUERY_FINGERPRINTS_H

#include "analysis/term/term.h"
#include "ir/program.h"

typedef struct es_fingerprints {
    es_arena *arena;
    es_map types, globals;
    es_map functions; /* bodies, declarations, and the dispatchers made so far */
    es_map fields;    /* their keys, by es_field_fingerprint */
    es_map slots;     /* those made so far */
    es_map lists;     /* the digests of the hierarchy's lists, by their addresses */
    es_map origins;   /* of the rules, by digest */
} es_fingerprints;

/* The fingerprint index lives in `arena`. */
es_fingerprints *es_fingerprints_of(es_arena *arena, const es_program *program);

/* Changes with anything in the class that declares the field. */
uint64_t es_field_fingerprint(const es_member *member);

void es_fingerprints_add_slot(es_fingerprints *fingerprints, const es_slot *slot);
void es_fingerprints_add_function(es_fingerprints *fingerprints, const es_function *function);

#endif
