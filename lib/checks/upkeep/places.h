/* Places as the upkeep checks name them: a root and the fields and pointers on the way. An element shares the place
 * of its container, and all that is not reached from a local or a parameter shares one root. */
#ifndef ES_CHECKS_UPKEEP_PLACES_H
#define ES_CHECKS_UPKEEP_PLACES_H

#include "analysis/solver/scc.h"

/* The state that one rule speaks of. */
typedef struct es_watch {
    es_patterns significant;
    es_patterns inferred; /* wins over `significant` */
    es_patterns restored_by;
    es_patterns predicted_by;
} es_watch;

/* The watched fields that a place lies in, or that a type holds by value. Each may be NULL. */
typedef struct es_watched {
    es_name significant;
    es_name inferred;
} es_watched;

typedef enum es_root_kind { ES_ROOT_ELSEWHERE, ES_ROOT_LOCAL, ES_ROOT_PARAMETER } es_root_kind;

/* Interned, so equal ways are the same pointer. */
typedef struct es_way {
    const struct es_way *parent; /* NULL for a root */
    es_name field;               /* a key; NULL for what the pointer at `parent` refers to */
    const struct es_way *object; /* the way up to its last pointer, or else its root */
    es_root_kind root;
    uint32_t index; /* of the local or parameter */
    uint32_t length;
    es_watched in; /* the innermost one since `object` */
    es_map children;
} es_way;

typedef struct es_ways {
    es_analysis *analysis; /* whose arena holds the ways */
    es_watch watch;
    es_map roots, fields, types;
} es_ways;

/* A parameter's root is what it refers to. */
const es_way *es_way_root(es_ways *ways, es_root_kind root, uint32_t index);
const es_way *es_way_global(es_ways *ways, es_name key);
const es_way *es_way_field(es_ways *ways, const es_way *object, es_name key);
const es_way *es_way_target(es_ways *ways, const es_way *pointer);

/* What an object of the type `key` holds, in its members, bases, elements and solely owned targets. */
es_watched es_watched_in_type(es_ways *ways, es_name key);

#endif
