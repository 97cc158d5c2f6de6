/* Finds, for each template that the request names, archetypes that it compiles with. */
#ifndef ES_FRONT_ARCHETYPES_SEARCH_H
#define ES_FRONT_ARCHETYPES_SEARCH_H

#include "front/archetypes/templates.h"

/* Parses the unit followed by the drivers that compile. Unless the unit or the archetypes have errors of their own, the
 * result has none. `*out` is the templates that were tried. */
bool es_archetypes_parse(es_tu *tu, es_templates *out, es_error *err);

#endif
