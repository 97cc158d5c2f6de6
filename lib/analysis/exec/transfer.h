/* Following ranges: a second way to interpret a body, which shows where whole ranges of elements go.
 *
 * Each loop keeps a single state, in terms of its iteration count, and that count is replaced by the loop's bound when
 * it ends. Stores and transfers keep the lists of state/ranges.h. Callees are summarised again in the same way. */
#ifndef ES_ANALYSIS_EXEC_TRANSFER_H
#define ES_ANALYSIS_EXEC_TRANSFER_H

#include "analysis/exec/call.h"
#include "analysis/state/ranges.h"

/* The entry of a calling context that asks for ranges to be followed. */
es_context_entry es_ranges_request(void);
bool es_asks_for_ranges(const es_calling_context *calling_context);

/* Whether a callee with this ordinary summary is worth summarising again. */
bool es_is_worth_ranges(const es_summary *summary);

/* `target` is written. */
void es_transfer_note_store(es_run *run, es_state *state, const es_term *target);

/* Element 0 of the block that `target` lies in, if a write to `target` is known to miss it although memory would let it
 * land anywhere; else NULL. That is where a block's header is. */
const es_term *es_transfer_spared(const es_run *run, const es_state *state, const es_term *target);

/* es_read, without the doubts that writes to unknown elements raise about places that they cannot have reached. */
const es_term *es_transfer_read(const es_run *run, const es_state *state, const es_term *place, es_name type);

/* `condition` without the doubt that a loop's counter has wrapped around, if elements up to it have been written. */
const es_term *es_transfer_unwrapped(const es_state *state, const es_term *condition);

/* A scalar of `type` has been stored, or a trivial object, and `value` was read for it. */
void es_transfer_note_value(es_run *run, es_state *state, const es_term *place, const es_term *value, es_name type);

/* What a call carries if it copies or moves one element; false for any other call. Like the library, this takes a copy
 * or move to give an equal element. */
bool es_transfer_of_call(const es_state *state, const es_invocation *call, es_carried *out);

/* Until `run->windows` is cut back, a write to the array of `first` is to one of these. */
void es_transfer_open_window(es_run *run, const es_term *first, const es_term *count);

/* The same for what a callee's outcome says of the array that its effect on `place` lies in. */
void es_transfer_open_callee_window(es_run *run, const es_state *outcome, const es_term *place, es_rewriter *terms);

/* Takes over what a callee has carried. Its writes have been replayed in `next`. */
void es_transfer_apply(const es_application *call, es_state *next);

#endif
