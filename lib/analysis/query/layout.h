/* How much room a type takes. The IR has no sizes, so they are worked out for the usual layout. */
#ifndef ES_ANALYSIS_QUERY_LAYOUT_H
#define ES_ANALYSIS_QUERY_LAYOUT_H

#include "analysis/query/lookup.h"

/* In bytes, with pointers of eight; 0 when it is not known. */
int64_t es_size_in_bytes(const es_analysis *analysis, const es_type *type);

#endif
