/* The entities of one unit: from libclang's cursors and types to keys. Asking for a key enters its entity in the unit,
 * and queues a function for lowering. Nothing here lowers a body, and what it returns lives as long as the unit. */
#ifndef ES_FRONT_ENTITIES_ENTITIES_H
#define ES_FRONT_ENTITIES_ENTITIES_H

#include "front/clang/libclang.h"
#include "ir/ir.h"

typedef struct es_entities es_entities;
typedef ES_ARRAY(CXCursor) es_cursors;
typedef ES_ARRAY(CXType) es_clang_types;

es_arena *es_entities_arena(es_entities *entities);
CXTranslationUnit es_entities_translation_unit(es_entities *entities);
bool es_entities_predate_cxx17(const es_entities *entities);

/* The direct children, in libclang's order. */
es_cursors es_children(es_arena *arena, CXCursor parent);
/* Interns the text and disposes of the string. */
es_name es_take_string(CXString string);

/* ---- Types and variables ---- */

const es_type *es_entity_type(es_entities *entities, CXType type);
/* `void`, `bool`, `int`, `long`, `unsigned long` or `void *`, for values that no cursor has. */
const es_type *es_entity_plain_type(es_entities *entities, const char *spelling);
const es_type *es_entity_pointer_to(es_entities *entities, CXType target);
/* Of a class, also an instantiated one or a closure: one to one with `bases` of its es_type. */
es_clang_types es_entity_bases(es_entities *entities, CXType type);
/* The field's key; NULL for a field of a modelled class, save those of a class that the model leaves open. */
es_name es_entity_field(es_entities *entities, CXCursor field);
es_name es_entity_global(es_entities *entities, CXCursor variable);

/* ---- Functions ----
 * These give the entry with all but its body filled in; the pointer stays valid. */

const es_function *es_entity_function(es_entities *entities, CXCursor declaration);
/* For an indirect call: see es_call.signature. With `takes_this`, the call goes through a member pointer. */
const es_function *es_entity_signature(es_entities *entities, CXType function, bool takes_this, const char *written);
/* `std::initializer_list::initializer_list` of that instantiation, modelled, with the shape `(const void *)`. */
const es_function *es_entity_list_constructor(es_entities *entities, CXType list);

typedef enum es_member_kind {
    ES_MEMBER_DEFAULT,
    ES_MEMBER_COPY,
    ES_MEMBER_MOVE, /* the copy constructor, where C++ falls back on it; so too for the assignment */
    ES_MEMBER_COPY_ASSIGN,
    ES_MEMBER_MOVE_ASSIGN,
    ES_MEMBER_DESTROY,
} es_member_kind;

/* What a search for a call that libclang hides has found. */
typedef struct es_found {
    const es_function *function; /* NULL when no call is needed (it is trivial), or when `is_unknown` */
    CXCursor declaration;        /* for default arguments; a null cursor when the function has none */
    bool is_unknown;             /* a call may be needed, but which is not known */
} es_found;

/* A class's special member, written or implicit. */
es_found es_entity_special(es_entities *entities, CXType type, es_member_kind kind);
/* The constructor or conversion function that makes a `to` from `operand`, an element between braces. */
es_found es_entity_conversion(es_entities *entities, CXCursor operand, bool is_rvalue, CXType to);
/* The member of `type` or its bases, else the free function of its namespace that takes it first, called `name`
 * (`end`, `operator!=`, `operator++`, `operator new`, `get`) with `count` parameters besides the object. */
es_found es_entity_lookup(es_entities *entities, CXType type, bool is_const, const char *name, unsigned count);
/* The `get` behind a tuple-like structured binding. */
es_found es_entity_binding(es_entities *entities, CXType type, unsigned index);

/* ---- Constants ---- */

/* Whether the function is declared `consteval`. */
bool es_function_is_consteval(es_entities *entities, CXCursor function);
/* Whether evaluating it may reach std::is_constant_evaluated() or `if consteval`, outside the standard library. */
bool es_constant_depends_on_context(es_entities *entities, CXCursor expression);

/* ---- Source ---- */

/* Where `cursor` is, its text, and the macros around it. With `phrase`, that is the text. */
es_site es_entity_site(es_entities *entities, CXCursor cursor, const char *phrase);

/* The parts of an `if`, `for`, `while`, `switch` or range-for, also inside a macro. An absent one is a null cursor. */
typedef struct es_statement_parts {
    CXCursor init;      /* a statement or an expression */
    CXCursor variable;  /* of the condition, or of a range-for */
    CXCursor condition; /* the range of a range-for */
    CXCursor step;
    CXCursor body;
    CXCursor otherwise;
    bool has_hidden_init;   /* there is an init statement, and libclang has no child for it */
    es_cursors hidden_init; /* its variables, where they could be recovered */
} es_statement_parts;
es_statement_parts es_statement_parts_of(es_entities *entities, CXCursor statement);

/* The parts of a `new` expression. */
typedef struct es_new_parts {
    es_cursors placement;
    CXCursor size;        /* of an array; else a null cursor */
    CXCursor initialiser; /* may be a null cursor */
    bool is_array;
    bool is_global; /* `::new` */
} es_new_parts;
es_new_parts es_new_parts_of(es_entities *entities, CXCursor expression);
/* Whether a `delete` expression is `delete[]`. */
bool es_delete_is_array(es_entities *entities, CXCursor expression);

#endif
