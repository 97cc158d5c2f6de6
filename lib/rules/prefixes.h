/* What a name must start with to match a pattern, read off the pattern's text without compiling it. */
#ifndef ES_RULES_PREFIXES_H
#define ES_RULES_PREFIXES_H

#include "base/array.h"

/* Every name that matches starts with one of these: `std::(map|set)::e.*` gives "std::map::e" and "std::set::e".
 * When the text tells nothing, the one prefix is "". They live in `arena`. */
es_strings es_pattern_prefixes(es_arena *arena, const char *pattern);

#endif
