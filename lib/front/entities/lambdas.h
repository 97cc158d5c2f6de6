/* The lambdas that no function contains, which get rows of their own. */
#ifndef ES_FRONT_ENTITIES_LAMBDAS_H
#define ES_FRONT_ENTITIES_LAMBDAS_H

#include "front/entities/entities.h"

/* Records and enters the operator() of each that the project writes in an initialiser, a default argument or a type. */
void es_lambdas_enter(es_entities *e);

/* Enters the operator() of any lambda, called or not, and returns it as written; a null cursor after an error. */
CXCursor es_lambdas_enter_one(es_entities *e, CXCursor expression);

#endif
