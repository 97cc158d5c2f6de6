/* Marks the functions that were instantiated with archetypes, and says where those may not stand for every argument. */
#ifndef ES_FRONT_ARCHETYPES_GAPS_H
#define ES_FRONT_ARCHETYPES_GAPS_H

#include "front/archetypes/templates.h"
#include "front/entities/entities.h"

/* Sets `flavour`, `elements` and `gap` of the unit's functions, once they have been lowered. */
void es_archetypes_mark(es_entities *e, const es_templates *templates);

#endif
