/* Which functions write each field. */
#ifndef ES_SUGGEST_WRITERS_H
#define ES_SUGGEST_WRITERS_H

#include "suggest/profile.h"

typedef struct es_writer {
    const es_definition *definition;
    const es_profile *profile;
    es_field_writes writes;
} es_writer;

typedef struct es_written_field {
    es_name name;
    ES_ARRAY(const es_writer *) writers;
    const struct es_written_field *group; /* the first of the fields that share an invariant; NULL when it is in none */
} es_written_field;

typedef struct es_writers {
    es_analysis *analysis;
    es_arena *arena;
    es_map by_name;
    ES_ARRAY(es_written_field *) fields;
} es_writers;

/* A setter is a function that writes one field. Unless `keeps_setters`, its callers count as the writers instead. */
es_writers es_writers_find(es_analysis *analysis, const es_profiles *profiles, bool keeps_setters);

/* es_direction bits; 0 when it does not write the field. */
unsigned es_directions_in(const es_writer *w, const es_written_field *f);

#endif
