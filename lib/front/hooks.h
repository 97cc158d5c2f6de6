/* What a modelled function calls on its user's behalf: see es_function.callbacks. */
#ifndef ES_FRONT_HOOKS_H
#define ES_FRONT_HOOKS_H

#include "front/functions.h"

void es_callbacks_find(es_entities *e, es_entry *entry);

#endif
