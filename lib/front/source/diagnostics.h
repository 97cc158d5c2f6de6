/* The compiler's errors. libclang may silently drop code that has an error from its tree. */
#ifndef ES_FRONT_SOURCE_DIAGNOSTICS_H
#define ES_FRONT_SOURCE_DIAGNOSTICS_H

#include "front/source/tu.h"

typedef ES_ARRAY(CXDiagnostic) es_clang_errors;

/* They belong to the unit. */
es_clang_errors es_diagnostics_errors(es_arena *arena, CXTranslationUnit unit);

/* Fills `unit->errors`. Precedes any question below. */
void es_diagnostics_read(es_tu *tu, es_unit *unit);

/* Whether an error lies inside `cursor`, or was caused by an instantiation that it asks for. */
bool es_diagnostics_inside(es_tu *tu, CXCursor cursor);

#endif
