/* The interface of one component of the abstract state. product.c has the table of them.
 *
 * A component may read any part of a state, and writes only its own fields. Each operation visits the components in the
 * order of the table. Only `name`, `join` and `equal` are required: any other entry may be NULL. */
#ifndef ES_ANALYSIS_STATE_COMPONENT_H
#define ES_ANALYSIS_STATE_COMPONENT_H

#include "analysis/state/codec.h"
#include "analysis/state/print.h"
#include "analysis/state/product.h"

typedef struct es_joining {
    es_arena *arena;
    const es_state *from;
    /* A shallow copy of the target from before the join. Its cells, registers, writes and open updates are joined in
     * place, so only their owners can rely on them. */
    const es_state *before;
    const es_term *iterations; /* the loop's iteration count, if `from` is one iteration later; else NULL */
} es_joining;

typedef struct es_component {
    const char *name;

    /* `state` is a shallow copy: gives it lists of its own, with ES_COPY_LIST or ES_COPY_SHARED_LIST. */
    void (*copy)(es_arena *arena, es_state *state, bool is_lasting);
    /* Makes `into` cover `how->from` too. */
    void (*join)(const es_joining *how, es_state *into);
    /* Replaces `join` at loop heads and in recursion, and runs after the joins of the other components. Needed only if
     * repeated joins could change the component for ever. */
    void (*widen)(const es_joining *how, es_state *into);
    /* Compares all that can affect a result, but not the traces that explain it. This ends fixpoints. */
    bool (*equal)(const es_state *a, const es_state *b);
    /* Adds to the key what should keep two paths apart. `changes` are the state's observable changes. */
    void (*hash)(const es_state *state, const es_changes *changes, es_partition_key *key);

    /* Passes each term through one of the rewriters: see es_state_rewrite. */
    void (*rewrite)(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places);
    /* Drops what is about unreachable objects. A reachable root or symbol has `stamp` as its stamp. */
    void (*collect)(es_state *state, uint32_t stamp, bool has_ended);
    /* A loop iteration ends: the ids from `first_id` on were made in it, and the next one will use them again. */
    void (*retire_ids)(es_state *state, int64_t first_id);

    /* The function ends: drops what its callers must not see. */
    void (*leave)(es_arena *arena, es_state *state);
    /* The state becomes an outcome of a summary: drops detail that is not worth its cost at each call. */
    void (*trim)(es_state *state);
    /* Takes a callee's outcome into `next`, a copy of the caller's state. False if that outcome is impossible here. */
    bool (*apply)(es_application *call, es_state *next);

    /* Encodes or decodes what `leave` keeps. */
    void (*code)(es_codec *c, es_state *state);
    /* Prints lines for `esaudit dump`. */
    void (*print)(const es_state_printer *printer, const es_state *state);
} es_component;

extern const es_component *const es_components[];
extern const size_t es_component_count;

/* For a list that is changed in place. A lasting copy never changes, so equal lists share their memory. */
#define ES_COPY_LIST(arena, list, is_lasting) \
    do {                                      \
        ES_MOVE_ITEMS(arena, list);           \
        if (is_lasting)                       \
            ES_SHARE_ITEMS(arena, list);      \
    } while (0)

/* For a list that is replaced on every change, so that states in one arena may share it. */
#define ES_COPY_SHARED_LIST(arena, list, is_lasting) \
    do {                                             \
        if (is_lasting)                              \
            ES_COPY_LIST(arena, list, true);         \
    } while (0)

#endif
