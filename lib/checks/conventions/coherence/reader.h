/* The reading of one body, which reader.c and calls.c share. */
#ifndef ES_CHECKS_CONVENTIONS_COHERENCE_READER_H
#define ES_CHECKS_CONVENTIONS_COHERENCE_READER_H

#include "checks/conventions/coherence/coherence.h"

/* What is known of a register, or of what a place in the function's own storage was last given. */
typedef struct es_tracked_value {
    const es_access_path *target; /* where it points; may be NULL */
    const es_access_path *saved;  /* the significant place that it is a copy of; may be NULL */
    const es_access_path *local;  /* the local that it was loaded from; may be NULL */
    es_name pointee;              /* of a pointer in a register: the type that it points to */
    unsigned sources;
    bool is_constant;
} es_tracked_value;

typedef struct es_body_reader {
    es_coherence *coherence;
    es_access_paths *paths;
    es_analysis *analysis;
    es_arena *scratch;
    es_routine *routine;
    es_tracked_value *registers;
    es_map held;      /* es_access_path -> es_tracked_value */
    es_action action; /* of the instruction being read */
} es_body_reader;

/* Where a register points; the root ES_ROOT_ELSEWHERE when that is not known. */
const es_access_path *es_reader_place(es_body_reader *r, es_register address);
es_tracked_value es_reader_load(es_body_reader *r, const es_access_path *place);
/* Record what a place holds, or was computed from. Both ignore places outside the function's own storage. */
void es_reader_hold(es_body_reader *r, const es_access_path *place, es_tracked_value value);
void es_reader_taint(es_body_reader *r, const es_access_path *place, unsigned sources);

/* The current instruction writes `place`. If a callee makes the write, `made` is its record of it. */
void es_reader_write(es_body_reader *r, const es_access_path *place, es_watched_write made, es_tracked_value value);
/* It replaces or erases a whole object of `type` there. */
void es_reader_replace(es_body_reader *r, const es_access_path *place, es_name type, es_tracked_value value);
/* It copies an object of `type`. */
void es_reader_copy(es_body_reader *r, const es_access_path *to, const es_access_path *from, es_name type);

/* calls.c */
es_tracked_value es_reader_call(es_body_reader *r, const es_call *ir);

#endif
