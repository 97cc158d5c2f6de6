/* Brings the cached facts of units up to date without parsing them, after edits to layout and to the insides of
 * function bodies. For edited bodies, a few of the units are parsed, as donors for the rest. */
#ifndef ES_PATCH_PATCH_H
#define ES_PATCH_PATCH_H

#include "cache/cache.h"

typedef struct es_patcher es_patcher;

/* A unit whose facts may be patched. */
typedef struct es_outdated es_outdated;

/* The patcher lives in `arena`, and keeps allocating there. It is used in this order. */
es_patcher *es_patcher_new(es_arena *arena, es_cache *cache);

/* For a unit that the cache lacks. NULL when it has to be parsed. */
es_outdated *es_patcher_find(es_patcher *patcher, const es_command *command);

/* Once all units have been sought: decides which of them are parsed after all. */
void es_patcher_plan(es_patcher *patcher);
bool es_outdated_is_parsed(const es_outdated *unit);

/* Takes note of the stored unit that such a parse has given. */
void es_patcher_learn(es_patcher *patcher, es_outdated *unit, const es_buffer *facts);

/* Appends the unit's stored facts to `out`, and returns their state for es_cache_put. 0 when it has to be parsed. */
uint64_t es_patcher_patch(es_patcher *patcher, es_outdated *unit, es_buffer *out);

#endif
