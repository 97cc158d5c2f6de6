/* The compiler's errors. Code with an error may vanish from libclang's tree without a trace. */
#ifndef ES_FRONT_SOURCE_DIAGNOSTICS_H
#define ES_FRONT_SOURCE_DIAGNOSTICS_H

#include "front/source/tu.h"

/* Fills `unit->errors`. Precedes any question below. */
void es_diagnostics_read(es_tu *tu, es_unit *unit);

/* Whether an error lies inside `cursor`, or was caused by an instantiation that it asks for. */
bool es_diagnostics_inside(es_tu *tu, CXCursor cursor);

#endif
