/* The functions that share a name. */
#ifndef ES_ANALYSIS_QUERY_OVERLOADS_H
#define ES_ANALYSIS_QUERY_OVERLOADS_H

#include "analysis/query/lookup.h"

typedef ES_ARRAY(const es_symbol *) es_overloads;

/* NULL when there is none. This lookup is not recorded, so nothing in a summary may depend on it. */
const es_overloads *es_overloads_of(es_analysis *analysis, es_name name);

#endif
