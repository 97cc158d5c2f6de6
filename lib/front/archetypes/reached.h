/* What the drivers that compile have instantiated. */
#ifndef ES_FRONT_ARCHETYPES_REACHED_H
#define ES_FRONT_ARCHETYPES_REACHED_H

#include "front/archetypes/drivers.h"

typedef ES_ARRAY(const es_class_instance *) es_class_instances;

/* It outlives a parse. A zeroed one is empty. */
typedef struct es_reached {
    es_map functions, classes, spellings;
} es_reached;

void es_reached_add(es_reached *reached, es_tu *tu, CXCursor function);

bool es_reached_has(const es_reached *reached, const es_template *pattern);

/* A few in each flavour, of the class around `pattern`. */
es_class_instances es_reached_instances(const es_reached *reached, const es_template *pattern);

#endif
