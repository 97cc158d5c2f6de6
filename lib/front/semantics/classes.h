/* A class's members and bases. */
#ifndef ES_FRONT_SEMANTICS_CLASSES_H
#define ES_FRONT_SEMANTICS_CLASSES_H

#include "front/semantics/semantics.h"

typedef struct es_class_base {
    CXType type; /* dependent, also in an instantiation, when the base could not be found */
    bool is_public;
    bool is_virtual;
} es_class_base;

typedef ES_ARRAY(es_class_base) es_class_bases;

typedef enum es_member_kind {
    ES_MEMBER_DEFAULT,
    ES_MEMBER_COPY,
    ES_MEMBER_MOVE, /* the copy constructor, where C++ falls back on it; so too for the assignment */
    ES_MEMBER_COPY_ASSIGN,
    ES_MEMBER_MOVE_ASSIGN,
    ES_MEMBER_DESTROY,
} es_member_kind;

enum { ES_MEMBER_KINDS = 6 };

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
    bool is_being_asked; /* guards the recursion that asks whether its implicit members are noexcept */

    /* Remembered answers. */
    bool has_bases;
    es_class_bases bases;
    const struct es_special_member *specials[ES_MEMBER_KINDS];
} es_class;

/* NULL when it is no class. */
es_class *es_class_of(es_semantics *sema, CXCursor declaration);
es_class *es_class_of_type(es_semantics *sema, CXType type);

/* The direct bases. An empty base that libclang cannot name is replaced by its own bases. */
es_class_bases es_class_bases_of(es_semantics *sema, es_class *class);
/* At any depth; a class is not its own base. */
bool es_class_derives_from(es_semantics *sema, es_class *class, CXType base);
bool es_class_is_polymorphic(es_semantics *sema, es_class *class);
bool es_class_has_virtual_base(es_semantics *sema, es_class *class);
bool es_class_has_member(const es_class *class, enum CXCursorKind kind);

/* Whether the field, of a written class, has a default member initialiser. */
bool es_field_has_initialiser(es_semantics *sema, CXCursor field);

#endif
