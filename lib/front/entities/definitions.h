/* The bodies that someone wrote in the project, each with its id and hashes. */
#ifndef ES_FRONT_ENTITIES_DEFINITIONS_H
#define ES_FRONT_ENTITIES_DEFINITIONS_H

#include "front/entities/entities.h"

/* Records the definition `function`, unless its body is known already: then it is an instantiation. Ids are made
 * unique in the order of these calls. */
void es_definitions_add(es_entities *e, CXCursor function);

/* The same for the lambda `expression`, whose operator() is `method`. It is named after `holder`, in `scope`. */
void es_definitions_add_lambda(es_entities *e, CXCursor expression, CXCursor method, CXCursor scope, es_name holder);

/* The initialiser of a variable outside any function; NULL when it is in no file. */
es_definition *es_definitions_of_initialiser(es_entities *e, CXCursor variable);

/* Sets `definition` and `is_instantiation` of the function that `cursor` defines, if its body has been recorded. */
void es_definitions_attach(es_entities *e, CXCursor cursor, es_function *function);

#endif
