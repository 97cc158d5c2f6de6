/* The work queue. */
#ifndef ES_FRONT_BODIES_H
#define ES_FRONT_BODIES_H

#include "front/entities/entities.h"

/* Gives each entered function its body or its callbacks, and so too those that this enters. It ends because a unit has
 * only so many cursors and classes. A function left without a body is an unknown callee to the analysis. */
void es_bodies_fill(es_entities *e);

#endif
