/* Finds the functions from which lowering starts. */
#ifndef ES_FRONT_ROOTS_H
#define ES_FRONT_ROOTS_H

#include "front/entities/entities.h"

/* Enters every function that the project defines, patterns and instantiations alike, and its polymorphic classes. */
void es_roots_enter(es_entities *e);

#endif
