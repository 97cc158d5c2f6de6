/* The packs in rules/, which embed_packs.py builds into the program. */
#ifndef ES_RULES_BUILT_IN_H
#define ES_RULES_BUILT_IN_H

#include <stddef.h>

typedef struct es_built_in_pack {
    const char *name;
    const unsigned char *bytes;
    size_t size;
} es_built_in_pack;

/* Sorted by name. */
extern const es_built_in_pack es_built_in_packs[];
extern const size_t es_built_in_pack_count;

#endif
