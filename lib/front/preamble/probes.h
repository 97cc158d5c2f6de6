/* A member of an instantiated class that has no body has no cursor either, unless an expression names it. A probe is a
 * line of C++ that does, without using it. */
#ifndef ES_FRONT_PREAMBLE_PROBES_H
#define ES_FRONT_PREAMBLE_PROBES_H

#include "front/source/tu.h"

/* The text to append to a source, for these constructors and conversion functions. It may not compile, as when a type
 * has no name. */
const char *es_probes_write(es_arena *arena, const es_cursors *functions);

#endif
