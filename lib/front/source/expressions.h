/* What only the expressions of a unit reveal. Each costs a walk, made when it is first needed. */
#ifndef ES_FRONT_SOURCE_EXPRESSIONS_H
#define ES_FRONT_SOURCE_EXPRESSIONS_H

#include "front/source/tu.h"

/* The lambda expression that has this closure type, or a null cursor. */
CXCursor es_expressions_lambda(es_tu *tu, CXCursor closure);
/* Tells it of one that no search from the closure's scope may reach. */
void es_expressions_note_lambda(es_tu *tu, CXCursor expression);

/* The specialisations of templates called `name` that are the type of any expression or declaration. */
es_cursors es_expressions_specialisations(es_tu *tu, es_name name);

#endif
