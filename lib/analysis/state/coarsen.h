/* Keeping each state small: many changes become one change to all that they were reached from. */
#ifndef ES_ANALYSIS_STATE_COARSEN_H
#define ES_ANALYSIS_STATE_COARSEN_H

#include "analysis/state/state.h"

/* Each takes in those before it. What a declared invariant or pair speaks of is spared. */
typedef enum es_coarsening {
    ES_COARSEN_DEEP,     /* what lies two pointers away, or behind one of many, into what the first pointer reaches */
    ES_COARSEN_POINTEES, /* what lies one pointer away too */
    ES_COARSEN_REACHED,  /* all that into what its argument reaches, and globals into the world */
    ES_COARSEN_FIELDS,   /* the fields of an argument with very many into the whole object */
} es_coarsening;

void es_coarsen_effects(es_arena *scratch, es_state *state, es_coarsening coarsening);

/* Folds each shared object with a changed field or global that none of `known` has written into a change somewhere in
 * that object, or in the world. So any number of states can be joined, and write no more places than `known` do. */
void es_coarsen_novel(es_arena *scratch, es_state *state, const es_states *known);

/* Takes fresh objects for one, of which only the pointers are known: `all`, or those that can no longer leak. */
void es_coarsen_fresh(es_arena *scratch, es_state *state, bool all);

/* As far as it takes for a state at the end of a function, and for one on the way. */
void es_coarsen_outcome(es_arena *scratch, es_state *state);
void es_coarsen_state(es_arena *scratch, es_state *state);

/* The same for a state that gathers many paths, once it is well past the bounds. Each path may bring other places, so
 * that every join would cost more than the last. */
void es_coarsen_joined(es_arena *scratch, es_state *state);

#endif
