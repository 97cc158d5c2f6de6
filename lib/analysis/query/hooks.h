/* What the program has set up for the library to call or heed, wherever in the program that happens. */
#ifndef ES_ANALYSIS_QUERY_HOOKS_H
#define ES_ANALYSIS_QUERY_HOOKS_H

#include "analysis/query/hierarchy.h"

/* Reading these records no dependency, because `digest` is part of every summary's key. */
typedef struct es_hooks {
    es_functions overridden;   /* the modelled virtual methods that something overrides */
    es_functions new_handlers; /* what std::set_new_handler may be given */
    bool sets_unexpected;      /* it calls std::set_unexpected */
    bool arms_streams;         /* it calls exceptions() on a stream, which then throws its failures */
    bool overrides_buffer;     /* it has a stream buffer of its own that may throw */
    uint64_t digest;
} es_hooks;

/* Call after es_hierarchy_build. */
const es_hooks *es_hooks_find(es_analysis *analysis);

#endif
