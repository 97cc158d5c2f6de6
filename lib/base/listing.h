/* The names in a folder, to tell without a system call that one is not there. */
#ifndef ES_BASE_LISTING_H
#define ES_BASE_LISTING_H

#include "base/map.h"

#include <stdbool.h>

/* A zeroed listing rules out nothing. */
typedef struct es_listing {
    es_map names;
} es_listing;

/* It is zeroed when the folder cannot be listed. It lives in `arena`, and is not reported to base/observed.h. */
es_listing es_listing_read(es_arena *arena, const char *folder);

/* True only when no file system would find `name`, whether or not it ignores case or normalises accents. */
bool es_listing_rules_out(const es_listing *listing, const char *name);

#endif
