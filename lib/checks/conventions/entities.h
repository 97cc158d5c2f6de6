/* Which of a body's variables stand for entities, and which of them a register refers to. */
#ifndef ES_CHECKS_CONVENTIONS_ENTITIES_H
#define ES_CHECKS_CONVENTIONS_ENTITIES_H

#include "checks/shared/body.h"

/* A variable is a parameter's index, or a local's after those. */
#define ES_NO_VARIABLE UINT32_MAX

typedef struct es_entity_variables {
    const es_body_view *view;
    const es_patterns *classes;
    uint32_t count;
    bool *is_entity;      /* an entity, or a pointer, reference or handle to one */
    es_register *origins; /* of a local that is set once: what it is set from; else 0 */
    es_map handles;       /* the templates of their smart pointers, by name */
} es_entity_variables;

es_entity_variables es_entity_variables_of(const es_body_view *view, const es_patterns *classes);

/* The variable behind an address or a pointer, seen through handles and through locals that only copy another. */
uint32_t es_entity_in(const es_entity_variables *variables, es_register value);

/* The variable that the instruction gives a new value, or ES_NO_VARIABLE. */
uint32_t es_entity_set_by(const es_entity_variables *variables, const es_instruction *instruction);

/* Whether the function only makes, copies or dereferences a handle, which is no use of the entity itself. */
bool es_entity_is_handle_operation(const es_entity_variables *variables, const es_function *function);

/* NULL for a temporary. */
es_name es_entity_name(const es_entity_variables *variables, uint32_t variable);

#endif
