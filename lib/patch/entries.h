/* The entries of outdated units, decoded once for all units that have them, with their locations brought up to date. */
#ifndef ES_PATCH_ENTRIES_H
#define ES_PATCH_ENTRIES_H

#include "base/map.h"
#include "ir/stored.h"
#include "patch/edit.h"

typedef ES_ARRAY(const es_edit *) es_file_edits;

typedef struct es_entry {
    es_entry_kind kind;
    es_name key;
    uint64_t origin; /* its digest as it was stored */
    uint64_t digest; /* as it is now; 0 when it is touched */
    union {
        void *content;
        const es_type *type;
        const es_function *function;
    };
    es_names files;  /* that its locations lie in */
    bool is_touched; /* a function with code in an edited body, so that its content is out of date */
    bool has_mentions;
    es_names mentions;
} es_entry;

typedef ES_ARRAY(es_entry *) es_entries;

/* Set `arena` and zero the rest. */
typedef struct es_entry_pool {
    es_arena *arena;
    es_map by_digest;
} es_entry_pool;

/* One entry for each of the unit's, in their order. False when one is damaged or cannot be moved. */
bool es_entry_pool_read(es_entry_pool *pool, es_arena *arena, es_stored *unit, const es_file_edits *edits,
                        es_entries *out);

const es_names *es_entry_mentions(es_entry_pool *pool, es_entry *entry);

/* Moves a location that may lie in any file. */
bool es_file_edits_move(const es_file_edits *edits, es_location *at);

#endif
