/* The `basis` column: what was known of a function when it was recorded as None, or reviewed. Each word is
 * `LABEL:DIGEST`, with `*COUNT` after it when the same thing was seen more than once. */
#ifndef ES_BASELINE_BASIS_H
#define ES_BASELINE_BASIS_H

#include "baseline/row.h"

/* Baselines of earlier revisions of the analysis hold no counts, and list no uncompiled files. */
enum { ES_FIRST_COUNTING_REVISION = 3 };

/* `saw:` for each witness and assumption. */
es_tags es_basis_of(es_arena *arena, const es_result *function);

/* Adds what a review that raises the level overrules: `fails:` for each of `failures`, and `path:` for the code at the
 * ends of the evidence. */
void es_basis_add_overruled(es_arena *arena, es_tags *basis, const es_result *function, const es_tallies *failures);

/* Whether `basis` has as many witnesses with this one's key as `function`; without `has_counts`, whether it has one. */
bool es_basis_has_witness(es_arena *arena, const es_tags *basis, const es_result *function, const es_witness *witness,
                          bool has_counts);
bool es_basis_has_assumptions(es_arena *arena, const es_tags *basis, const es_result *function);

/* Each is true too when `basis` has no word of that kind. */
bool es_basis_has_paths(es_arena *arena, const es_tags *basis, const es_result *function);
bool es_basis_has_failures(es_arena *arena, const es_tags *basis, const es_tallies *failures);

bool es_basis_lists_failures(const es_tags *basis);

#endif
