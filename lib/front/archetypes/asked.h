/* The names that templates look up in the classes that they are given. */
#ifndef ES_FRONT_ARCHETYPES_ASKED_H
#define ES_FRONT_ARCHETYPES_ASKED_H

#include "front/source/tu.h"

typedef struct es_asked_names {
    es_names methods, statics, fields, types;
    es_names functions; /* that nothing declares, so that only an argument can bring them */
    es_map all;
} es_asked_names;

/* Adds those of one definition, and maybe a few more. */
void es_asked_names_read(es_tu *tu, CXCursor definition, es_asked_names *asked);

#endif
