/* Gives a unit the edited bodies that other units have been parsed for. */
#ifndef ES_PATCH_SPLICE_H
#define ES_PATCH_SPLICE_H

#include "patch/entries.h"

/* A unit whose facts are known from before and after the edits. The maps go from keys to entries. */
typedef struct es_donor {
    es_map before, after;
    es_map local_members; /* a class in an edited body -> es_entries, after the edits */
} es_donor;

typedef ES_ARRAY(const es_donor *) es_donors;

/* NULL when splicing would not give the donor itself the facts of its parse. It then gives no other unit its own. */
const es_donor *es_donor_make(es_entry_pool *pool, const es_file_edits *edits, const es_names *inputs,
                              const es_entries *before, const es_entries *after);

/* Replaces the touched entries of a unit that reads `inputs`, adds what they need and drops what only they needed.
 * False when the result might differ from a parse. The new array lives in `arena`. */
bool es_splice(es_entry_pool *pool, es_arena *arena, const es_donors *donors, const es_names *inputs,
               es_entries *entries);

#endif
