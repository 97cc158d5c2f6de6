/* Indexes of what appears only in a unit's expressions. Each takes a walk of the tree, made on first use. */
#ifndef ES_FRONT_SOURCE_EXPRESSIONS_H
#define ES_FRONT_SOURCE_EXPRESSIONS_H

#include "front/source/tu.h"

/* The lambda expression that has this closure type, or a null cursor. */
CXCursor es_expressions_lambda(es_tu *tu, CXCursor closure);
/* Registers a lambda that a search from its closure's scope might miss. */
void es_expressions_note_lambda(es_tu *tu, CXCursor expression);
/* Whether the lambda of this closure type names a variable at `location`. */
bool es_expressions_names_variable(es_tu *tu, CXCursor closure, CXSourceLocation location);

/* The specialisations of templates called `name` that are the type of any expression or declaration. */
es_cursors es_expressions_specialisations(es_tu *tu, es_name name);

#endif
