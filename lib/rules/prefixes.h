/* What a name must start with or contain to match a pattern, read off the pattern's text without compiling it. */
#ifndef ES_RULES_PREFIXES_H
#define ES_RULES_PREFIXES_H

#include "base/array.h"

/* Every name that matches starts with one of these: `std::(map|set)::e.*` gives "std::map::e" and "std::set::e".
 * When the text tells nothing, the one prefix is "". They live in `arena`. */
es_strings es_pattern_prefixes(es_arena *arena, const char *pattern);

/* A factor is a set of texts, one of which a name must contain. */
typedef ES_ARRAY(es_strings) es_factors;
typedef ES_ARRAY(es_factors) es_alternatives;

/* Every name that matches has all the factors of one alternative: `.*::(get|set)_.*_id` has one alternative, whose
 * factors are {""}, {"::get_", "::set_"} and {"_id"}. No list is empty. They live in `arena`. */
es_alternatives es_pattern_factors(es_arena *arena, const char *pattern);

#endif
