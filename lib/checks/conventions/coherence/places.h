/* Access paths: a root, then fields and dereferences. An element has the path of its container, and everything that
 * is not reached from a local or a parameter shares one root. */
#ifndef ES_CHECKS_CONVENTIONS_COHERENCE_PLACES_H
#define ES_CHECKS_CONVENTIONS_COHERENCE_PLACES_H

#include "analysis/inspect.h"

/* The fields and functions that one rule names. */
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

/* Interned, so equal paths are the same pointer. */
typedef struct es_access_path {
    const struct es_access_path *parent; /* NULL for a root */
    es_name field;                       /* a key; NULL for what the pointer at `parent` refers to */
    const struct es_access_path *object; /* the prefix that ends at its last dereference, or else its root */
    es_root_kind root;
    uint32_t index; /* of the local or parameter */
    uint32_t length;
    es_watched in; /* the innermost watched field after `object` */
    es_map children;
} es_access_path;

typedef struct es_access_paths {
    es_arena *arena;
    es_analysis *analysis;
    es_watch watch;
    es_map roots, fields, types;
} es_access_paths;

/* A parameter's root is what it refers to. */
const es_access_path *es_access_path_root(es_access_paths *paths, es_root_kind root, uint32_t index);
const es_access_path *es_access_path_global(es_access_paths *paths, es_name key);
const es_access_path *es_access_path_field(es_access_paths *paths, const es_access_path *object, es_name key);
const es_access_path *es_access_path_target(es_access_paths *paths, const es_access_path *pointer);

/* What an object of the type `key` holds, in its members, bases, elements and solely owned targets. */
es_watched es_watched_in_type(es_access_paths *paths, es_name key);

#endif
