/* Reading and writing as a program does it: with possible aliases, the history of each place, and resources. */
#ifndef ES_ANALYSIS_EXEC_MEMORY_H
#define ES_ANALYSIS_EXEC_MEMORY_H

#include "analysis/exec/run.h"
#include "analysis/state/alias.h"

/* The type that the program declares for `place`; NULL when that is not known. */
const es_type *es_declared_type(const es_run *run, const es_term *place);

/* Reads a scalar. An inexact value gets a fresh symbol, so that later tests of it agree. */
const es_term *es_load(es_run *run, es_state *state, const es_term *place, es_name type, int64_t id);

typedef struct es_storing {
    es_point at;
    es_name type;
    bool is_weak;
    bool is_guessed;
    bool is_stale;
    bool is_crossed;
    bool is_raw;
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

/* A new resource, which must be released. Returns its address. */
const es_term *es_acquire(es_run *run, es_state *state, es_name resource, es_point at);
void es_release(es_run *run, es_state *state, const es_term *pointer, es_point at);

/* Whether a write that would undo a change of `place` depends on an `operand`, such as an amount or an index, that an
 * alias may have changed since. */
bool es_may_miss_undo(const es_state *state, const es_term *place, const es_term *operand);

#endif
