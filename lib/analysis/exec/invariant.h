/* Declared invariants. An update begins with a write to one of the fields, and is complete when all have been written
 * or a `restored_by` function has returned. */
#ifndef ES_ANALYSIS_EXEC_INVARIANT_H
#define ES_ANALYSIS_EXEC_INVARIANT_H

#include "analysis/exec/memory.h"

/* Call before the write takes effect. */
void es_invariants_note_write(es_run *run, es_state *state, const es_term *place, const es_term *value,
                              const es_storing *how);
void es_invariants_note_read(es_run *run, const es_term *place);

/* An insertion or an erasure has found nothing to do: that completes an update as a write does. */
void es_invariants_note_attempt(es_run *run, es_state *state, const es_term *place, es_point at);

/* The function returns. An update that it completes on other paths needed no more on this one. */
void es_invariants_return(es_run *run, es_state *state);

/* The invariant holds again. */
void es_invariant_restore(es_run *run, es_state *state, uint32_t invariant, es_point at);

/* What the normal path goes on to do after `update`, and the state has not; NULL when there is nothing. */
const es_step_progress *es_invariant_unfinished(const es_run *run, const es_state *state, const es_open_update *update);

#endif
