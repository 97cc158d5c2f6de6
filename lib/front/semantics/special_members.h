/* A class's special members, worked out by the rules of [special], since libclang shows no implicit one. */
#ifndef ES_FRONT_SEMANTICS_SPECIAL_MEMBERS_H
#define ES_FRONT_SEMANTICS_SPECIAL_MEMBERS_H

#include "front/semantics/classes.h"

typedef enum es_special_origin {
    ES_MEMBER_TRIVIAL,
    ES_MEMBER_WRITTEN,   /* `declaration` is the class's own function */
    ES_MEMBER_IMPLICIT,  /* or defaulted where first declared: `declaration` is then set, and may be the pattern's */
    ES_MEMBER_UNDEFINED, /* its pattern provides `declaration`, and this unit does not instantiate it */
    ES_MEMBER_UNKNOWN,
} es_special_origin;

typedef struct es_special_member {
    es_special_origin origin;
    es_member_kind kind; /* a copy, when a move was asked for and the class has none */
    CXCursor declaration;
} es_special_member;

/* Those of a modelled class are never trivial: the model says what they do. */
es_special_member es_special_member_of(es_semantics *sema, es_class *class, es_member_kind kind);

/* Which special member `function` is, if any. */
bool es_special_kind(CXCursor function, es_member_kind *kind);

/* A base or a field, and the member that an implicit one of its class calls for it. */
typedef struct es_subobject {
    CXType type; /* of the elements, for an array */
    es_member_kind kind;
    CXCursor field; /* a null cursor for a base */
} es_subobject;
typedef ES_ARRAY(es_subobject) es_subobjects;

/* Those of class or dependent type. A union has none. */
es_subobjects es_special_subobjects(es_semantics *sema, es_class *class, es_member_kind kind);

/* Whether a field has a default member initialiser. */
bool es_special_has_initialisers(es_semantics *sema, const es_class *class);

#endif
