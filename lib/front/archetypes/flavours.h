/* The archetypes' source text, and which of their flavours a declaration was instantiated with. */
#ifndef ES_FRONT_ARCHETYPES_FLAVOURS_H
#define ES_FRONT_ARCHETYPES_FLAVOURS_H

#include "front/source/tu.h"

/* archetypes.hpp, built into the program. */
extern const char es_archetypes_text[];

/* Of a function or a class, or of one around it. An archetype's own members count. */
es_flavour es_flavour_of(CXCursor declaration);

#endif
