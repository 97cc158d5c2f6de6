/* The unit's functions, in the order in which they were first asked for. The rest is in entities.h. */
#ifndef ES_FRONT_ENTITIES_FUNCTIONS_H
#define ES_FRONT_ENTITIES_FUNCTIONS_H

#include "front/entities/entities.h"

typedef struct es_function_entry {
    es_function function;
    CXCursor cursor;     /* its definition where there is one; a null cursor when it is synthesised */
    es_class *class;     /* of a member */
    bool is_memberwise;  /* an implicit or defaulted special member */
    es_member_kind kind; /* which one */
} es_function_entry;

es_found es_function_special(es_entities *e, es_class *class, es_member_kind kind);
/* The entry of a special member that has no cursor; bodiless unless it is implicit. */
const es_function *es_function_implicit(es_entities *e, es_class *class, es_member_kind kind);

/* A function without parameters that initialises `variable`, which is its cursor. */
void es_function_enter_initialiser(es_entities *e, CXCursor variable);

/* Whether the built-in model covers the function. Enters nothing. */
bool es_function_is_modelled(es_entities *e, CXCursor function);

/* Whether a constructor comes from `using Base::Base`. */
bool es_function_is_inherited(es_entities *e, CXCursor function);
/* The base's constructor behind an inherited one; a null cursor when it is not known. */
CXCursor es_function_inherited_target(es_entities *e, CXCursor function);

#endif
