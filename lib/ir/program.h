/* The whole program: the facts of all units, with what they share kept once. */
#ifndef ES_IR_PROGRAM_H
#define ES_IR_PROGRAM_H

#include "base/map.h"
#include "ir/ir.h"

/* One body of a function, and the units that compiled it that way. */
typedef struct es_body {
    const es_function *function;
    es_names units;
    bool is_hypothetical; /* it exists only because a template was instantiated with archetypes */
} es_body;

/* Everything under one function key. */
typedef struct es_symbol {
    uint32_t index;                 /* in the program's symbols */
    const es_function *declaration; /* the first body, if there is one */
    ES_ARRAY(es_body) bodies;       /* those that differ in content */
} es_symbol;

/* A field with the class that declares it. */
typedef struct es_member {
    const es_field *field;
    const es_type *owner;
} es_member;

/* A zeroed program is empty. Symbols are sorted by location, and types and globals by key, so that no result
 * depends on the order of a unit's entries. */
typedef struct es_program {
    ES_ARRAY(es_symbol *) symbols;
    ES_ARRAY(const es_type *) types;
    ES_ARRAY(const es_global *) globals;
    es_names units;
    es_map inputs; /* its keys are the files that the units read */
    es_map symbol_by_key;
    es_map type_by_key;
    es_map global_by_key;
    es_map member_by_key;
} es_program;

/* Each is NULL for NULL or a key that no unit has. */
const es_symbol *es_program_symbol(const es_program *program, es_name key);
const es_type *es_program_type(const es_program *program, es_name key);
const es_global *es_program_global(const es_program *program, es_name key);
const es_member *es_program_member(const es_program *program, es_name key);

#endif
