/* How the whole project uses each member. */
#ifndef ES_ANALYSIS_INFER_USES_H
#define ES_ANALYSIS_INFER_USES_H

#include "analysis/infer/members.h"

/* Constructors, and the compiler's own members, are left out. */
typedef struct es_member_uses {
    es_functions readers;
    es_functions testers; /* they branch on whether it is zero, and can return either way */
    es_functions writers;
    es_functions workers;  /* the writers that give it a value that took work */
    es_functions clearers; /* ... zero */
    es_functions raisers;  /* ... another constant */
} es_member_uses;

typedef struct es_use_index {
    es_map by_name;
    es_map tearing_down; /* the destructors, and the members that they call */
} es_use_index;

es_use_index es_use_index_of(es_inferring *in);

/* Never NULL. */
const es_member_uses *es_uses_of(const es_use_index *index, const es_member *member);

bool es_is_among(const es_functions *functions, const es_function *wanted);

#endif
