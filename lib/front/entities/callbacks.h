/* Finds the user's functions that a modelled library function calls: see es_function.callbacks. */
#ifndef ES_FRONT_ENTITIES_CALLBACKS_H
#define ES_FRONT_ENTITIES_CALLBACKS_H

#include "front/entities/functions.h"

void es_callbacks_find(es_entities *e, es_function_entry *entry);

#endif
