/* Which elements an object has in use, as its class's own code shows. */
#ifndef ES_ANALYSIS_EXEC_VIEW_H
#define ES_ANALYSIS_EXEC_VIEW_H

#include "analysis/exec/call.h"

/* An object of a class of the program's own that may keep elements in a block. */
typedef struct es_container {
    const es_term *place;
    const es_type *type;
} es_container;

/* The elements in use on the paths that satisfy `constraints`. They lie side by side. */
typedef struct es_elements_view {
    es_path_condition constraints;
    const es_term *first; /* a pointer */
    const es_term *count;
    const es_type *element; /* NULL when there are none */
} es_elements_view;

typedef ES_ARRAY(es_elements_view) es_elements_views;

/* Whether es_views_of has anything to go by. */
bool es_may_have_view(const es_run *run, const es_type *type);

/* Views that cover all paths, from `begin`, `data` or `operator[]` with `end` or `size`, or else from the destructor.
 * None when these do not show a plain range. */
es_elements_views es_views_of(es_run *run, const es_state *state, es_container container);

/* Whether the class looks up its elements by key, or has such accessors, but they do not show where the elements are.
 */
bool es_is_opaque(es_run *run, const es_term *object, const es_type *type);

/* The states after the container's destructor has run in `state`. Their ranges are the destructor's alone. None
 * when it has no destructor, or one that runs unseen code. */
es_states es_after_destroying(es_run *run, const es_state *state, es_container container);

#endif
