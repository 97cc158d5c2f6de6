/* Which functions write each field. */
#ifndef ES_SUGGEST_WRITERS_H
#define ES_SUGGEST_WRITERS_H

#include "suggest/actions.h"

typedef struct es_writer {
    const es_definition *definition;
    const es_conduct *conduct;
    es_field_writes writes;
} es_writer;

typedef struct es_written {
    es_name name;
    ES_ARRAY(const es_writer *) writers;
    const struct es_written *group; /* the first of the fields that share an invariant; NULL when it is in none */
} es_written;

typedef struct es_writers {
    es_analysis *analysis;
    es_arena *arena;
    es_map by_name;
    ES_ARRAY(es_written *) fields;
} es_writers;

/* Unless `keeps_setters`, the write of a setter, which writes one field, counts in its callers instead. */
es_writers es_writers_find(es_analysis *analysis, const es_conducts *conducts, bool keeps_setters);

/* es_direction bits; 0 when it does not write the field. */
unsigned es_directions_in(const es_writer *w, const es_written *f);

#endif
