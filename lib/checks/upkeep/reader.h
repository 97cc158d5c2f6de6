/* The reading of one body, which reading.c and calls.c share. */
#ifndef ES_CHECKS_UPKEEP_READER_H
#define ES_CHECKS_UPKEEP_READER_H

#include "checks/upkeep/upkeep.h"

/* What is known of a register, or of what a place in the function's own storage was last given. */
typedef struct es_known {
    const es_way *target; /* where it points; may be NULL */
    const es_way *saved;  /* the significant place that it is a copy of; may be NULL */
    const es_way *local;  /* the local that it was loaded from; may be NULL */
    es_name pointee;      /* of a pointer in a register: the type that it points to */
    unsigned sources;
    bool is_constant;
} es_known;

typedef struct es_body_reader {
    es_coherence *coherence;
    es_ways *ways;
    es_analysis *analysis;
    es_arena *scratch;
    es_routine *routine;
    es_known *registers;
    es_map held;  /* es_way -> es_known */
    es_deed deed; /* of the instruction in hand */
} es_body_reader;

/* Where a register points; elsewhere, when that is not known. */
const es_way *es_reader_place(es_body_reader *r, es_register address);
es_known es_reader_load(es_body_reader *r, const es_way *place);
/* Both may be given any place, and remember only the function's own. */
void es_reader_hold(es_body_reader *r, const es_way *place, es_known value);
void es_reader_taint(es_body_reader *r, const es_way *place, unsigned sources);

/* The instruction in hand writes `place`. `made` says what is known of that already; its trace is the callee's. */
void es_reader_write(es_body_reader *r, const es_way *place, es_alteration made, es_known value);
/* It replaces or erases a whole object of `type` there. */
void es_reader_replace(es_body_reader *r, const es_way *place, es_name type, es_known value);
/* It copies an object of `type`. */
void es_reader_copy(es_body_reader *r, const es_way *to, const es_way *from, es_name type);

/* calls.c */
es_known es_reader_call(es_body_reader *r, const es_call *ir);

#endif
