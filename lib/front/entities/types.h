/* Entries for the types that libclang has no CXType for. The rest is in entities.h. */
#ifndef ES_FRONT_ENTITIES_TYPES_H
#define ES_FRONT_ENTITIES_TYPES_H

#include "front/entities/entities.h"

const es_type *es_type_of_class(es_entities *e, es_class *class);

/* `kind` is a pointer or one of the references. */
const es_type *es_type_derived(es_entities *e, es_type_kind kind, const es_type *target, bool target_is_const);

#endif
