/* Defects that happen while an exception is in flight or being handled, and that leave no trace in the final state. */
#ifndef ES_ANALYSIS_EXEC_UNWINDING_H
#define ES_ANALYSIS_EXEC_UNWINDING_H

#include "analysis/exec/run.h"

/* Call before `life` is set to ended. It may be freed twice, or still have objects in it. */
void es_unwinding_note_release(es_run *run, es_state *state, const es_term *life, es_point at);

/* Call before a destructor runs on `object`, which may have been destroyed already. */
void es_unwinding_note_destruction(es_run *run, es_state *state, const es_term *object, es_point at);

/* The block `root` of a constructor's object is given up, perhaps with objects in it. */
void es_unwinding_note_abandoned(es_run *run, es_state *state, const es_term *root);

#endif
