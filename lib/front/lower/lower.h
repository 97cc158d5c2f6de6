/* Lowers bodies to control-flow graphs. Each call fills `blocks`, `locals`, `sites`, `register_count` and
 * `is_delegating` of a function whose other parts are set. */
#ifndef ES_FRONT_LOWER_LOWER_H
#define ES_FRONT_LOWER_LOWER_H

#include "front/entities/entities.h"

/* A written body: a function's or a template's definition. */
void es_lower_definition(es_entities *entities, CXCursor definition, es_function *function);

/* The operator() of the lambda `expression`; `method` is that operator, for a generic lambda one instantiation.
 * `expression` may be a null cursor if it captures nothing. */
void es_lower_lambda(es_entities *entities, CXCursor expression, CXCursor method, es_function *function);

/* The initialisation of a variable outside any function. */
void es_lower_initialiser(es_entities *entities, CXCursor variable, es_function *function);

/* An implicit or defaulted special member of the class `type`, from its bases and fields. */
void es_lower_special(es_entities *entities, CXType type, es_member_kind kind, es_function *function);

/* A function that only calls `target`: an inherited constructor (which then initialises the rest of `type`), or the
 * free function that a lambda without captures converts to (`type` is the closure). */
void es_lower_forwarder(es_entities *entities, CXType type, const es_function *target, es_function *function);

#endif
