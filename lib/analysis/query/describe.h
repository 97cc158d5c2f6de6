/* Describes places in words, for messages. */
#ifndef ES_ANALYSIS_QUERY_DESCRIBE_H
#define ES_ANALYSIS_QUERY_DESCRIBE_H

#include "analysis/query/lookup.h"

/* A place as the reader of `function` knows it: `Cart::items_`, `*Node::next`, `out`. */
es_name es_describe_place_in(const es_analysis *analysis, const es_function *function, const es_term *place);

#endif
