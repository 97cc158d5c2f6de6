/* The headers that a source text may ask for, read without preprocessing it. */
#ifndef ES_CACHE_INCLUDES_H
#define ES_CACHE_INCLUDES_H

#include "base/name.h"

#include <stdbool.h>

typedef struct es_include {
    es_name name;
    bool is_quoted;
} es_include;

typedef struct es_includes {
    ES_ARRAY(es_include) named;
    bool has_computed;       /* some directive does not spell its header out */
    bool has_computed_query; /* nor does some `__has_include` */
} es_includes;

/* Finds `#include`, `#include_next` and their `__has_` forms, in comments and inactive branches too. `text` has a NUL
 * after its `size` bytes. */
es_includes es_includes_scan(es_arena *arena, const char *text, size_t size);

#endif
