/* Bases written as `Choose<Condition, A, B>::type`, where the member is one of the arguments or an empty class. */
#ifndef ES_FRONT_SEMANTICS_CONDITIONAL_BASES_H
#define ES_FRONT_SEMANTICS_CONDITIONAL_BASES_H

#include "front/semantics/semantics.h"

typedef struct es_conditional_base {
    es_clang_types choices; /* the types named among the arguments, unsubstituted */
    bool may_be_empty;      /* the member may also be a class with nothing in it */
} es_conditional_base;

/* False when the base specifier, of a pattern, has another form or may name something else. */
bool es_conditional_base_read(es_semantics *sema, CXCursor specifier, es_conditional_base *out);

#endif
