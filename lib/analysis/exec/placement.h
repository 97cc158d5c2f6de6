/* Objects whose lifetime is managed by hand. Each has a status of its own, and each block a count of those in it, which
 * a loop extrapolates as it does any counter. */
#ifndef ES_ANALYSIS_EXEC_PLACEMENT_H
#define ES_ANALYSIS_EXEC_PLACEMENT_H

#include "analysis/exec/run.h"

void es_placement_built(es_run *run, es_state *state, const es_term *address, const es_type *type, es_point at);
void es_placement_destroyed(es_run *run, es_state *state, const es_term *address, es_point at);

/* Remembers where a block's count went up, for the evidence. */
void es_placement_note_site(es_run *run, const es_term *count, const es_trace *trace);

/* Code has run that may have built or destroyed objects, and whose counts were lost. */
void es_placement_forget_counts(es_run *run, es_state *state);

#endif
