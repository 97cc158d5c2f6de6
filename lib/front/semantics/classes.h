/* What a class is made of. Asking enters nothing in the unit. */
#ifndef ES_FRONT_SEMANTICS_CLASSES_H
#define ES_FRONT_SEMANTICS_CLASSES_H

#include "front/context.h"

typedef struct es_class_base {
    CXType type; /* dependent, also in an instantiation, when the base could not be found */
    bool is_public;
    bool is_virtual;
} es_class_base;

typedef ES_ARRAY(es_class_base) es_class_bases;

enum { ES_MEMBER_KINDS = ES_MEMBER_DESTROY + 1 };

typedef struct es_class {
    es_name key;
    es_name name;
    CXCursor cursor;
    CXType type;          /* may be invalid for a pattern */
    CXCursor written;     /* the definition that lists its members: its own, or its pattern's */
    es_cursors members;   /* the children of `written` */
    es_cursors functions; /* its own member functions, as far as libclang shows them; no templates */
    es_cursors fields;
    bool is_complete;
    bool is_pattern;
    bool is_from_pattern; /* `members` are not its own */
    bool is_union;
    bool is_closure;
    bool is_modelled;
    bool is_being_asked; /* whether its implicit members are noexcept */

    /* Remembered answers. */
    bool has_bases;
    es_class_bases bases;
    const struct es_special_member *specials[ES_MEMBER_KINDS];
} es_class;

/* NULL when it is no class. */
es_class *es_class_of(es_entities *e, CXCursor declaration);
es_class *es_class_of_type(es_entities *e, CXType type);

/* The direct bases. Those of a base that libclang cannot name and that holds nothing stand in for it. */
es_class_bases es_class_bases_of(es_entities *e, es_class *class);
/* At any depth; a class is not its own base. */
bool es_class_derives_from(es_entities *e, es_class *class, CXType base);
bool es_class_is_polymorphic(es_entities *e, es_class *class);
bool es_class_has_virtual_base(es_entities *e, es_class *class);
bool es_class_has_member(const es_class *class, enum CXCursorKind kind);

/* Whether the field, of a written class, has a default member initialiser. */
bool es_field_has_initialiser(es_entities *e, CXCursor field);

#endif
