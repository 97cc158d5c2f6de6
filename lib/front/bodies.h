/* Lowers the body of each function that has been entered. */
#ifndef ES_FRONT_BODIES_H
#define ES_FRONT_BODIES_H

#include "front/entities/entities.h"

/* Gives each entered function its body, or its callbacks if it is modelled. That may enter further functions, which
 * are handled too; a unit has finitely many. A function left without a body is an unknown callee to the analysis. */
void es_bodies_fill(es_entities *e);

#endif
