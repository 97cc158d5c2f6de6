/* Finding the patterns that match a name among thousands, without trying each. */
#ifndef ES_RULES_INDEX_H
#define ES_RULES_INDEX_H

#include "base/map.h"
#include "rules/rules.h"

/* A zeroed index is empty. */
typedef struct es_pattern_index {
    es_map nodes;
    uint32_t count;
    uint64_t searches;
    uint64_t *openings; /* which two letters a text in the trie may begin with */
} es_pattern_index;

/* Where a pattern stands: the position of its rule in a list, and its own among the rule's patterns. */
typedef struct es_hit {
    uint32_t rule, part;
} es_hit;

typedef ES_ARRAY(es_hit) es_hits;

/* The index lives in `arena`, which is the same in every call. */
void es_index_add(es_arena *arena, es_pattern_index *index, const es_pattern *pattern, es_hit hit);

/* Those of the patterns that match `name`, by rule and then by part. The list lives in `arena`. */
es_hits es_index_search(es_arena *arena, es_pattern_index *index, const char *name);

#endif
