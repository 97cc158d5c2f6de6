/* Bases written as `Choose<Condition, A, B>::type`, where the member is one of the arguments or an empty class. */
#ifndef ES_FRONT_SELECTORS_H
#define ES_FRONT_SELECTORS_H

#include "front/context.h"

typedef struct es_selector {
    es_clang_types choices; /* the types named among the arguments, unsubstituted */
    bool may_be_empty;      /* the member may also be a class with nothing in it */
} es_selector;

/* False when the base specifier, of a pattern, has another form or may name something else. */
bool es_selector_read(es_entities *e, CXCursor specifier, es_selector *out);

#endif
