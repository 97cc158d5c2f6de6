/* Reading and writing as a program does it: with possible aliases, the history of each place, and resources. */
#ifndef ES_ANALYSIS_EXEC_MEMORY_H
#define ES_ANALYSIS_EXEC_MEMORY_H

#include "analysis/engine.h"

/* Whether two different places, of types that may be NULL, may be the same storage. */
bool es_may_alias(const es_state *state, const es_term *a, es_name a_type, const es_term *b, es_name b_type);

/* The id of something that may have changed `place` behind the state's back; else 0. */
int64_t es_clobbered_by(const es_state *state, const es_term *place, es_name type);

/* What `place` holds: MAYBE_CLOBBERED if it may have been disturbed. `type` may be NULL. */
const es_term *es_read(const es_state *state, const es_term *place, es_name type);

/* A symbol for a value that is not exact, so that branches can learn about it. */
const es_term *es_name_value(const es_term *value, int64_t id, unsigned flags);

/* Reads a scalar, and names it. */
const es_term *es_load(es_run *run, es_state *state, const es_term *place, es_name type, int64_t id);

typedef struct es_storing {
    es_point at;
    es_name type;
    bool is_weak;
    bool is_guessed;
    bool is_stale;
    bool is_crossed;
    bool is_inside_owner; /* reached by a callee through the pointers of an object */
    bool is_literal;      /* the value is written out in the source */
    bool is_by_callee;    /* a body with a summary of its own did it */
} es_storing;

void es_store(es_run *run, es_state *state, const es_term *place, const es_term *value, es_storing how);

/* Gives `place` some value, with the pointers that it had and those of `extra`. */
void es_havoc(es_run *run, es_state *state, const es_term *place, const es_term *extra, es_storing how);

/* Writes an object of `type` field by field. */
void es_store_object(es_run *run, es_state *state, const es_term *place, const es_term *value, const es_type *type,
                     es_point at);

/* Unseen code runs: what was read or written earlier may no longer hold. */
void es_clobber(es_state *state, int64_t id);

/* Someone unseen may keep the pointers in `value`, and with `is_writable` write through them later. */
void es_let_escape(es_state *state, const es_term *value, bool is_writable);

/* The new objects that `value` points to are in hands that are not followed, so losing sight of them is no leak. */
void es_let_fresh_escape(es_state *state, const es_term *value);

/* A new resource, which must be released. Returns its address. */
const es_term *es_acquire(es_run *run, es_state *state, es_name resource, es_point at);
void es_release(es_run *run, es_state *state, const es_term *pointer, es_point at);

/* A place for a model's own use, which no code can name. */
const es_term *es_scratch(int64_t id);

/* Files, sockets and whatever else lies outside the process. */
const es_term *es_world(void);

#endif
