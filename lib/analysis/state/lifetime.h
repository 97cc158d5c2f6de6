/* The status of blocks and objects, each an es_life. It is stored in ghost slots of memory, so that it is joined,
 * rolled back and summarised like any field. Other files reach those slots through these functions. */
#ifndef ES_ANALYSIS_STATE_LIFETIME_H
#define ES_ANALYSIS_STATE_LIFETIME_H

#include "analysis/state/state.h"

/* The place that says whether the block or handle `root` is held or has been released. */
static inline const es_term *es_block_life(const es_term *root)
{
    return es_part(root, es_builtin(ES_SLOT_LIFE));
}

/* The place that says whether `object` has been destroyed or constructed in place. */
static inline const es_term *es_object_life(const es_term *object)
{
    return es_part(object, es_builtin(ES_SLOT_ALIVE));
}

static inline bool es_is_block_life(const es_term *place)
{
    return es_ends_in(place, ES_SLOT_LIFE);
}

static inline bool es_is_object_life(const es_term *place)
{
    return es_ends_in(place, ES_SLOT_ALIVE);
}

static inline bool es_is_life(const es_term *place)
{
    return es_is_block_life(place) || es_is_object_life(place);
}

/* The resource that a joinable std::thread holds. Losing it ends the process. */
static inline es_name es_running_thread(void)
{
    return es_intern("a joinable thread");
}

/* The value of a block of which nothing is known but that it is held. */
const es_term *es_held_block(void);

/* Whether a cell is a resource that the function has acquired, and neither released nor given away. */
bool es_is_held(const es_cell *cell);

/* Makes the resources that `value` reaches only possibly held. Losing one then proves no leak, but is an assumption. */
void es_doubt_held(es_state *state, const es_term *value);

/* The same for the objects that `value` only may point to. */
void es_doubt_inexact(es_state *state, const es_term *value);

/* As es_doubt_inexact, and also for the elements of a container whose size is not known. */
void es_doubt_elements(es_state *state, const es_term *value);

/* By how much a block's BUILT or REFERENCES place has changed. */
const es_term *es_count_since_entry(const es_state *state, const es_term *count);

/* Whether a change in a count of objects is known to leave some over. A sum of loop counts does, on some turn; a
 * difference of them may be zero in ways that the constraints do not show. */
bool es_is_surplus(const es_state *state, const es_term *change);

/* Whether `place` lies in something that has been freed or destroyed. */
bool es_is_freed(const es_state *state, const es_term *place);

/* The changes that outlive the call. Releases come last, after the reference counts in their blocks have come down. */
es_changes es_state_effects(es_arena *arena, const es_state *state);

#endif
