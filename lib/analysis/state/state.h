/* The abstract state: what is known on one path, or on several that were joined. It is a product of the components in
 * components/. This header has their fields and the basic queries; product.h has the operations on a whole state. */
#ifndef ES_ANALYSIS_STATE_STATE_H
#define ES_ANALYSIS_STATE_STATE_H

#include "analysis/state/trace.h"
#include "analysis/term/object.h"
#include "analysis/term/rewrite.h"

/* A root and all that it holds. A root without a cell holds what it did on entry. */
typedef struct es_cell {
    const es_term *root;
    const es_term *value;

    /* Lifetime, of FRESH roots. */
    const es_trace *origin; /* where it was acquired */
    es_name resource;       /* what it is, in words */
    bool is_maybe_held;     /* only some of the joined paths hold it */
    bool is_lost;           /* the last garbage collection found it held and unreachable */

    /* Escape. */
    bool has_escaped;  /* unseen code may have a pointer to it */
    bool is_exposed;   /* ... and may write through that pointer */
    bool is_published; /* a callee has stored its address in an observable place */
} es_cell;

/* The history of one place that outlives the call. Only its cell tells whether it differs from its value on entry. */
typedef struct es_write {
    const es_term *place;
    es_name type;          /* may be NULL */
    const es_trace *trace; /* the write that changed it */
    const es_trace *undo;  /* the write that changed it back */
    int64_t id;            /* of the latest write */
    int64_t stale;         /* of a later write that may have reached it by another way; else 0 */
    bool is_guessed;       /* only an unknown callee may have written it */
    bool is_relative;      /* only ever counted up and down, so aliases commute */
    bool is_crossed;       /* it and a possible alias were both changed at one time */
    bool is_merged;        /* stands for writes at several sites */
    bool is_raised;        /* a flag, first set to true; an object, first constructed */
    bool is_raw;           /* only objects were built there, in storage that was not seen to hold one */
    bool is_lowered;       /* a flag, first set to false */
} es_write;

/* A field of a declared invariant that was written by an update that is not yet complete. */
typedef struct es_open_update {
    es_membership membership;
    const es_term *place;
    const es_trace *trace;
} es_open_update;

static inline bool es_updates_share_field(const es_open_update *a, const es_open_update *b)
{
    return a->membership.invariant == b->membership.invariant && a->membership.field == b->membership.field;
}

/* The elements of `array` from index `low` to below `high`. Either bound is ANY if it is not known. */
typedef struct es_slice {
    const es_term *array, *low, *high;
} es_slice;

typedef ES_ARRAY(es_slice) es_slices;

/* `count` elements from `to` on hold the values that those from `from` on had on entry. */
typedef struct es_carried {
    const es_term *to, *from, *count;
    const es_term *limit; /* the elements from this index on may have been written since; NULL when none has */
    es_name type;         /* of the elements; NULL when `count` is in bytes */
    bool is_bitwise;      /* no constructor or assignment has run */
} es_carried;

typedef ES_ARRAY(es_carried) es_carrieds;

typedef struct es_binding {
    es_register name;
    const es_term *value;
} es_binding;

/* The handlers that are running, innermost first. Shared between states. */
typedef struct es_handler {
    es_thrown_list thrown;
    const struct es_handler *outer;
} es_handler;

/* Hashes that decide which states are joined. A difference in an earlier field is more worth keeping. */
typedef struct es_partition_key {
    uint64_t safety;    /* whether anything observable has changed; leaks, open updates, pairs and defects */
    uint64_t flags;     /* the booleans and null pointers that are known */
    uint64_t resources; /* which resources are held */
    uint64_t changed;   /* which places have changed, as a Bloom filter */
    uint64_t values;    /* every value */
} es_partition_key;

/* Lists marked "shared" may be other states' too, so they are replaced and never changed in place. */
typedef struct es_state {
    /* Path condition. */
    es_path_condition constraints;

    /* Memory. */
    ES_ARRAY(es_cell) cells; /* sorted by their roots' hashes */
    ES_ARRAY(es_binding) registers;
    const es_term *value; /* the result of the call just made, or of the function */

    /* Escape. */
    const es_term *escaped; /* a POINTS_TO of the caller's pointers that unseen code may hold; may be NULL */
    int64_t clobber;        /* the id of the latest point at which unseen code ran; else 0 */

    /* Write history. */
    ES_ARRAY(es_write) writes;

    /* Invariants. */
    ES_ARRAY(es_open_update) open_updates;
    es_numbers restored; /* shared; the invariants that some joined path has restored */

    /* Exceptions. */
    es_thrown_list thrown; /* shared; one of these is in flight */
    const es_handler *handler;
    const es_thrown *swallowed; /* the latest exception that a handler has ended */

    /* Evidence. */
    es_assumptions assumptions; /* shared; about what has been written */
    es_defects defects;         /* shared */
    bool may_be_infeasible;     /* the path may be impossible, so it cannot prove a defect */
    bool has_lost_flags;        /* paths with different flags have been joined in it */

    /* Ranges. */
    es_slices written;   /* shared; one for each array */
    es_carrieds carried; /* shared */

    /* Bookkeeping, which belongs to no component and is neither joined nor compared. */
    bool is_dead;
    uint32_t uncoarsened;  /* cells that the last coarsening could not remove */
    uint64_t loop_entries; /* two bits for each loop: which of the states that entered it this one descends from */
    es_partition_key partition_key; /* as of the last es_state_update_key */
} es_state;

typedef ES_ARRAY(es_state *) es_states;

/* A place that holds something else than on entry. */
typedef struct es_change {
    const es_term *place;
    const es_term *value;
} es_change;

typedef ES_ARRAY(es_change) es_changes;

/* Terms with none of these flags mention nothing that garbage collection could drop. */
enum { ES_COLLECTABLE = ES_HAS_LOCAL | ES_HAS_FRESH | ES_HAS_SYMBOL | ES_HAS_ITERATIONS };

/* NULL when the root has no cell. */
es_cell *es_state_find(const es_state *state, const es_term *root);
es_cell *es_state_cell(es_arena *arena, es_state *state, const es_term *root);
void es_state_forget(es_state *state, const es_term *root);

/* The cell of the new object that `pointer` is an address in; else NULL. */
es_cell *es_state_fresh_at(const es_state *state, const es_term *pointer);

/* `cell` points in turn to each new object that `value` may point into. */
#define ES_EACH_FRESH(cell, state, value)                                                           \
    for (const es_term *rest_ = es_points_to(value); rest_->kind == ES_POINTS_TO; rest_ = rest_->b) \
        for (es_cell *cell = es_state_fresh_at(state, rest_->a); cell; (cell) = NULL)

/* What has been put in a ghost slot of a new block itself; NULL when nothing has, or for any other cell. */
const es_term *es_block_mark(const es_cell *cell, es_builtin_slot slot);

/* The history of `place` itself; NULL when it has none. */
es_write *es_state_history(const es_state *state, const es_term *place);
/* Whether some undo holds only if two names are of different objects. */
bool es_state_has_crossed_write(const es_state *state);

/* The history that best explains a change of `place`; NULL when there is none. */
const es_write *es_state_explain(const es_state *state, const es_term *place);

/* What `place` holds, assuming that different pointer terms do not alias. */
const es_term *es_peek(const es_state *state, const es_term *place);

/* Sets what `place` holds, without recording a write. */
void es_poke(es_arena *arena, es_state *state, const es_term *place, const es_term *value, bool is_weak);

/* Appends the changes within one cell, outer places first. */
void es_cell_changes(es_arena *arena, const es_cell *cell, es_changes *out);

/* Whether a change leaves its place with the value that it had, given the constraints. */
bool es_change_is_void(const es_state *state, es_change change);

/* Whether something at, in or around `place` differs from what it was on entry. */
bool es_state_has_changed(es_arena *arena, const es_state *state, const es_term *place);

/* A POINTS_TO of pointers to all that `value` reaches, through what has been stored too. */
const es_term *es_state_reach(const es_state *state, const es_term *value);

/* Whether a cell, a register, a constraint or a range mentions a loop's iteration count. */
bool es_state_mentions(const es_state *state, const es_term *iterations);

bool es_state_has_restored(const es_state *state, uint32_t invariant);
void es_state_add_restored(es_arena *arena, es_state *state, uint32_t invariant);

/* Whether the same exceptions are in flight, and the same are being handled. */
bool es_same_exceptions(const es_state *a, const es_state *b);

/* How many of `a`'s constraints `b` lacks, or has with another range. `*term` is set to the last of them. */
uint32_t es_constraints_missing(const es_path_condition *a, const es_path_condition *b, const es_term **term);

/* An id for "either of these points"; 0 means none. Ids only name points, so equality asks only whether there is one.
 */
static inline int64_t es_id_join(int64_t a, int64_t b)
{
    if (a == b || !a || !b)
        return a ? a : b;
    return a > b ? es_id_within(a, (uint64_t)b) : es_id_within(b, (uint64_t)a);
}

/* Gives all points of a loop's past iterations one id, which the next iteration does not use. */
static inline void es_id_retire(int64_t *id, int64_t first_id)
{
    if (*id && *id >= first_id)
        *id = first_id + 2;
}

static inline bool es_is_private_root(const es_term *root)
{
    return root->kind == ES_LOCAL || root->kind == ES_FRESH;
}

static inline const es_term *es_content_of(const es_term *place)
{
    return es_part(place, es_builtin(ES_SLOT_CONTENT));
}

static inline bool es_ends_in(const es_term *place, es_builtin_slot slot)
{
    return place->kind == ES_PART && place->b == es_builtin(slot);
}

#endif
