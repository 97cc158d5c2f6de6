/* Dispatchers. A dispatcher is a synthetic body that makes one virtual call. Its summary covers all overriders, so a
 * method that has many is summarised once and not at every call. */
#ifndef ES_ANALYSIS_QUERY_DISPATCHER_H
#define ES_ANALYSIS_QUERY_DISPATCHER_H

#include "analysis/query/hierarchy.h"

/* The body that stands for `targets`, the overriders of `method` that `receiver` allows; NULL when they are few. */
const es_function *es_dispatcher_of(es_analysis *analysis, const es_function *method, const es_type *receiver,
                                    const es_functions *targets);

#endif
