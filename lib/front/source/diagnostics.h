/* The compiler's errors. libclang may silently drop code that has an error from its tree. */
#ifndef ES_FRONT_SOURCE_DIAGNOSTICS_H
#define ES_FRONT_SOURCE_DIAGNOSTICS_H

#include "front/source/tu.h"

/* Fills `unit->errors`. Precedes any question below. */
void es_diagnostics_read(es_tu *tu, es_unit *unit);

/* Whether an error lies inside `cursor`, or was caused by an instantiation that it asks for. */
bool es_diagnostics_inside(es_tu *tu, CXCursor cursor);

#endif
