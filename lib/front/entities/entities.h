/* Turns libclang's cursors and types into the types, globals and functions of the IR. Asking for an entity "enters"
 * it: it becomes part of the unit's facts, and a function is queued for lowering. Nothing here lowers a body. Results
 * live as long as the unit. */
#ifndef ES_FRONT_ENTITIES_ENTITIES_H
#define ES_FRONT_ENTITIES_ENTITIES_H

#include "front/semantics/classes.h"

typedef struct es_entities {
    es_tu *tu;
    es_semantics *sema;
    es_arena *arena, *scratch; /* those of `tu` */

    /* The entities, in the order in which they were first asked for. */
    ES_ARRAY(es_type *) types;
    ES_ARRAY(es_global) globals;
    ES_ARRAY(struct es_function_entry *) functions;
    es_locations closed_bodies;

    /* Each of these belongs to the file that is named beside it. */
    es_map types_by_key;                          /* types.c */
    es_map globals_by_key;                        /* globals.c */
    es_map functions_by_key, functions_by_cursor; /* functions.c */
    es_map definitions, taken_ids;                /* definitions.c */
    es_map library_nodes;                         /* callbacks.c */
    uint32_t callback_searches;                   /* callbacks.c */
} es_entities;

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

/* The result of looking up the callee of a call that libclang does not show. */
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

/* ---- Source ---- */

/* Where `cursor` is, its text, and the macros around it. With `phrase`, that is the text. */
es_site es_entity_site(es_entities *entities, CXCursor cursor, const char *phrase);

#endif
