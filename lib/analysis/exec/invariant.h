/* Declared invariants. An update begins with a write to one of the fields, and is complete when all have been written
 * or a `restored_by` function has returned. */
#ifndef ES_ANALYSIS_EXEC_INVARIANT_H
#define ES_ANALYSIS_EXEC_INVARIANT_H

#include "analysis/exec/memory.h"

/* Call before the write takes effect. */
void es_invariants_note_write(es_run *run, es_state *state, const es_term *place, const es_term *value,
                              const es_storing *how);
void es_invariants_note_read(es_run *run, const es_term *place);

/* An insertion or an erasure has changed nothing. It still counts as a write for completing an update. */
void es_invariants_note_attempt(es_run *run, es_state *state, const es_term *place, es_point at);

/* Call when the function returns. An open update that other paths complete is taken to need no further write on this
 * one. */
void es_invariants_return(es_run *run, es_state *state);

/* The invariant holds again. */
void es_invariant_restore(es_run *run, es_state *state, uint32_t invariant, es_point at);

/* The remainder of `update` that the normal path performs and `state` has not; NULL when there is none. */
const es_step_progress *es_invariant_unfinished(const es_run *run, const es_state *state, const es_open_update *update);

/* Says what relies on an inferred guard, if the defect is about one. */
void es_invariants_add_grounds(es_analysis *analysis, es_defect *defect);

#endif
