/* Callbacks: the user's code that a library function calls. The front end lists them for each instantiation, without
 * their order. Where it is clear which one a step means, that one runs once; otherwise all that fit run in rounds. */
#ifndef ES_ANALYSIS_MODELS_CALLBACKS_H
#define ES_ANALYSIS_MODELS_CALLBACKS_H

#include "analysis/models/model.h"
#include "analysis/query/hierarchy.h"

enum es_callback_kind {
    ES_CALLBACK_CONSTRUCTS = 1 << 0,
    ES_CALLBACK_ASSIGNS = 1 << 1,
    ES_CALLBACK_CONSULTS = 1 << 2, /* a comparison, hash, predicate or anything else */
    ES_CALLBACK_ALLOCATES = 1 << 3,
    ES_CALLBACK_RELOCATES = 1 << 4, /* a copy or move constructor */
    ES_CALLBACK_PLACES = 1 << 5,    /* an allocator's `construct` */
};

unsigned es_callback_kinds(const es_function *callback);

/* The callbacks of the modelled function that are of one of `kinds`. The caller may change the list. */
es_functions es_callbacks_of(const es_modelling *m, unsigned kinds);

/* Adds the exceptions that `callback` can throw, without its effects. */
void es_callback_throw_only(const es_modelling *m, const es_state *state, const es_function *callback);

/* Adds the exceptions from passing arguments to a callable, which may take a copy or a conversion of an element, or be
 * copied itself. */
void es_callbacks_throw_from_passing(const es_modelling *m, const es_state *state);

typedef struct es_rounds {
    es_functions callbacks;
    es_operands operands;       /* passed where their types fit */
    es_operands pointers;       /* function pointers, which the front end does not list as callbacks */
    const es_term *elements;    /* what the other parameters get */
    const es_term *destination; /* those of them that an assignment writes to; NULL for all */
    const es_term *built;       /* set by the run: the pointers in what was constructed or returned */
    bool is_once;               /* no callback runs twice */
} es_rounds;

/* Returns a state that covers running the callbacks in any order, each any number of times or not at all. */
es_state *es_rounds_run(const es_modelling *m, es_state *state, es_rounds *r);

/* The modelled function's arguments, without `this`. */
es_operands es_model_arguments(const es_modelling *m);

void es_model_take_thrown(const es_modelling *m, const es_exits *exits);

/* Reports exceptions that reach C code or the top of a thread. */
void es_model_note_boundary(const es_modelling *m, const es_states *thrown_states);

#endif
