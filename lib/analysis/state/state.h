/* What is known on one path, or on several that were merged: memory, registers, constraints, and the exception in
 * flight. */
#ifndef ES_ANALYSIS_STATE_STATE_H
#define ES_ANALYSIS_STATE_STATE_H

#include "analysis/state/trace.h"
#include "analysis/term/object.h"
#include "analysis/term/rewrite.h"

/* A root and all that it holds. A root without a cell holds what it did on entry. */
typedef struct es_cell {
    const es_term *root;
    const es_term *value;
    const es_trace *origin; /* where a FRESH root was acquired */
    es_name resource;       /* what it is, in words */
    bool has_escaped;       /* someone unseen may have a pointer to it */
    bool is_published;      /* a callee has put it in what is observable here */
    bool is_maybe_held;     /* only some of the merged paths hold it */
    bool is_lost;           /* as of the last sweep, it is held and nothing points to it */
    bool is_exposed;        /* ... and may write through it */
} es_cell;

/* The history of one place that outlives the call. Whether it has changed is for its cell to say. */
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
    bool is_raised;        /* a flag, first set to true */
    bool is_lowered;       /* a flag, first set to false */
} es_write;

/* A field of a declared invariant that was written in a step that is not yet complete. */
typedef struct es_mark {
    es_membership membership;
    const es_term *place;
    const es_trace *trace;
} es_mark;

static inline bool es_marks_are_alike(const es_mark *a, const es_mark *b)
{
    return a->membership.invariant == b->membership.invariant && a->membership.field == b->membership.field;
}

typedef struct es_binding {
    es_register name;
    const es_term *value;
} es_binding;

/* The handlers that are running, innermost first. Shared between states. */
typedef struct es_handler {
    es_thrown_list thrown;
    const struct es_handler *outer;
} es_handler;

/* Digests by which states are told apart, from what matters most. */
typedef struct es_partition_key {
    uint64_t fate;    /* whether anything has changed; what is held, marked or broken */
    uint64_t flags;   /* the function's own booleans */
    uint64_t outline; /* which resources are held */
    uint64_t changed; /* which places have changed, as a Bloom filter */
    uint64_t detail;  /* every value */
} es_partition_key;

typedef struct es_state {
    ES_ARRAY(es_cell) cells; /* by their roots' hashes */
    ES_ARRAY(es_binding) registers;
    ES_ARRAY(es_write) writes;
    ES_ARRAY(es_mark) marks;
    es_path_condition constraints;
    const es_term *value;   /* the result of the call just made, or of the function */
    const es_term *kept;    /* a POINTS_TO of the caller's pointers that someone unseen may keep; may be NULL */
    int64_t clobber;        /* the id of the latest point at which unseen code ran; else 0 */
    uint64_t trips;         /* for each loop, two bits: by which of its entries this state came */
    uint32_t uncoarsened;   /* cells that the last folding had to leave */
    bool may_be_infeasible; /* it may stand for a path that cannot happen, so it is no witness */
    bool has_lost_flags;    /* paths with different flags have been merged in it */
    bool is_dead;

    /* Shared between states, so never changed in place. */
    es_thrown_list thrown; /* one of these is in flight */
    const es_handler *handler;
    es_assumptions assumptions; /* about what has been written */
    es_defects defects;
    es_numbers settled;         /* the invariants whose steps were completed */
    const es_thrown *swallowed; /* the latest exception that a handler has ended */

    es_partition_key partition_key; /* as of the last es_states_add */
} es_state;

typedef ES_ARRAY(es_state *) es_states;

/* A place that holds something else than on entry. */
typedef struct es_change {
    const es_term *place;
    const es_term *value;
} es_change;

typedef ES_ARRAY(es_change) es_changes;

es_state *es_state_copy(es_arena *arena, const es_state *state);

/* NULL when the root has no cell. */
es_cell *es_state_find(const es_state *state, const es_term *root);
es_cell *es_state_cell(es_arena *arena, es_state *state, const es_term *root);
void es_state_forget(es_state *state, const es_term *root);

/* The history of `place` itself; NULL when it has none. */
es_write *es_state_history(const es_state *state, const es_term *place);
/* The history that best explains a change of `place`; NULL when there is none. */
const es_write *es_state_explain(const es_state *state, const es_term *place);

/* What `place` holds if pointers that look different are. */
const es_term *es_peek(const es_state *state, const es_term *place);

/* Sets what `place` holds, and nothing else. */
void es_poke(es_arena *arena, es_state *state, const es_term *place, const es_term *value, bool is_weak);

/* Appends the changes within one cell, outer places first. */
void es_cell_changes(es_arena *arena, const es_cell *cell, es_changes *out);

/* Whether a change leaves its place with the value that it had, given the constraints. */
bool es_change_is_void(const es_state *state, es_change change);

/* Whether something at, in or around `place` differs from what it was on entry. */
bool es_state_has_changed(es_arena *arena, const es_state *state, const es_term *place);

/* A POINTS_TO of pointers to all that `value` reaches, through what has been stored too. */
const es_term *es_state_reach(const es_state *state, const es_term *value);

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
