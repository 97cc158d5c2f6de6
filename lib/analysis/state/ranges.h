/* What is known about whole ranges of elements: which may have been written, and which hold copies of others. Memory
 * knows only single elements. These lists stay empty unless a run follows ranges: see exec/transfer.h. */
#ifndef ES_ANALYSIS_STATE_RANGES_H
#define ES_ANALYSIS_STATE_RANGES_H

#include "analysis/state/state.h"

/* Whether `place` is one known element of one known array. */
static inline bool es_is_element(const es_term *place)
{
    return place->kind == ES_PART && es_is_index(place->b) && es_is_exact(place);
}

/* Whether writes to `array` are kept track of. One behind a symbol is never a container's own storage. */
static inline bool es_is_tracked_array(const es_term *array)
{
    return es_is_exact(array) && !(array->flags & (ES_HAS_SYMBOL | ES_HAS_LOCAL));
}

/* Whether `low <= high` is sure. */
static inline bool es_is_ordered(const es_state *state, const es_term *low, const es_term *high)
{
    return es_is_exact(low) && es_is_exact(high) && es_is_at_least(&state->constraints, es_subtract(high, low), 0);
}

/* The slice that holds all writes to `array`; NULL when there has been none. */
const es_slice *es_written_in(const es_state *state, const es_term *array);

/* Some of these elements are written. */
void es_note_written(es_arena *arena, es_state *state, es_slice slice);

/* Nothing is known any more of what was carried into the block `root`. */
void es_forget_carried(es_arena *arena, es_state *state, const es_term *root);

/* Replaces the source of a transfer by the elements whose entry values it holds. False when that is not known. */
bool es_trace_to_entry(const es_state *state, es_carried *transfer);

/* Adds a transfer that has been traced to the entry, and whose writes have been noted. */
void es_note_carried(es_arena *arena, es_state *state, es_carried transfer);

#endif
