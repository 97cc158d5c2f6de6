/* What libclang's indexer reports and its tree hides, outside system headers. The first question runs the indexer,
 * which costs about a tenth of a parse. */
#ifndef ES_FRONT_SOURCE_REFERENCES_H
#define ES_FRONT_SOURCE_REFERENCES_H

#include "front/source/manifest.h"
#include "front/source/source.h"

/* The constructors and conversion functions whose calls begin where `operand` does, in every instantiation. */
es_cursors es_references_conversions(es_tu *tu, CXCursor operand);

/* The local variables, in every instantiation, whose names are spelled at this token. */
es_cursors es_references_variables(es_tu *tu, es_position name);

/* The variable that a variable template declares, which alone shows the initialiser. Empty for anything else. */
es_cursors es_references_templated(es_tu *tu, CXCursor variable_template);

/* All the functions that es_references_conversions can give, each once. */
es_cursors es_references_callees(es_tu *tu);

/* Appends notes on what the indexer will not report once the unit is a precompiled preamble, in `tu->arena`. */
void es_references_take_notes(es_tu *tu, es_notes *notes);

#endif
