/* Keeps each state small, by replacing many precise changes with one weak change to the region that holds them. */
#ifndef ES_ANALYSIS_STATE_COARSEN_H
#define ES_ANALYSIS_STATE_COARSEN_H

#include "analysis/state/state.h"

/* A scale: each level also does what the lower ones do. Fields of declared invariants and pairs always stay precise. */
typedef enum es_coarsening {
    ES_COARSEN_DEEP,     /* what lies behind two pointers, or an inexact one, becomes "all that the first reaches" */
    ES_COARSEN_POINTEES, /* so does what lies behind one pointer */
    ES_COARSEN_REACHED,  /* these become "all that the argument reaches", and globals become the outside world */
    ES_COARSEN_FIELDS,   /* very many changed fields of an argument become a change to the whole object */
} es_coarsening;

void es_coarsen_effects(es_arena *scratch, es_state *state, es_coarsening coarsening);

/* Coarsens each shared object or global in which `state` has changed a place that none of `known` has written. Any
 * number of such states can then be joined without adding written places. */
void es_coarsen_novel(es_arena *scratch, es_state *state, const es_states *known);

/* Merges fresh objects into one, of which only the pointers are known: `all`, or only those that have escaped. */
void es_coarsen_fresh(es_arena *scratch, es_state *state, bool all);

/* Coarsens until the state is within the limits: those of a summary's outcome, or the looser ones inside a body. */
void es_coarsen_outcome(es_arena *scratch, es_state *state);
void es_coarsen_state(es_arena *scratch, es_state *state);

/* Coarsens the result of a join once it is far past the limits. Each joined path may add places, which would make every
 * join cost more than the last. */
void es_coarsen_joined(es_arena *scratch, es_state *state);

#endif
