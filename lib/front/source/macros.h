/* The macros that a unit defines. */
#ifndef ES_FRONT_SOURCE_MACROS_H
#define ES_FRONT_SOURCE_MACROS_H

#include "front/source/manifest.h"
#include "front/source/tu.h"

/* Whether a macro of that name is defined anywhere in the unit. */
bool es_macro_exists(es_tu *tu, es_name name);
bool es_macro_takes_arguments(es_tu *tu, es_name name);

/* Appends a note on each definition, in `tu->arena`. */
void es_macros_take_notes(es_tu *tu, es_notes *notes);

#endif
