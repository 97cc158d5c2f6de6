/* Operations on a whole state. Each runs the entry of the same name in every component: see component.h. */
#ifndef ES_ANALYSIS_STATE_PRODUCT_H
#define ES_ANALYSIS_STATE_PRODUCT_H

#include "analysis/state/state.h"

struct es_codec;
struct es_state_printer;

/* One outcome of a callee, at one call. The callbacks are the steps that need the interpreter. */
typedef struct es_application {
    es_arena *arena;
    const es_state *caller, *callee;
    es_rewriter *terms;     /* turns the callee's terms into the caller's */
    int64_t id;             /* of the call */
    es_thrown_list handled; /* the exceptions that a `throw;` in the callee may rethrow */
    /* The trace through this call to `inner`, which lies in the callee. */
    const es_trace *(*trace)(struct es_application *call, const es_trace *inner);
    void (*replay_writes)(struct es_application *call, es_state *next);
    void (*restore_invariant)(struct es_application *call, es_state *next, uint32_t invariant);
} es_application;

es_state *es_state_copy(es_arena *arena, const es_state *state);

/* A copy that holds no memory from another arena. `state` must have been through es_state_leave. */
const es_state *es_state_lasting_copy(es_arena *arena, const es_state *state);

/* Both states need current partition keys; that of `into` is out of date afterwards. `iterations` is as in es_joining.
 */
void es_state_join(es_arena *arena, es_state *into, const es_state *from);
void es_state_widen(es_arena *arena, es_state *into, const es_state *from, const es_term *iterations);

bool es_state_equal(const es_state *a, const es_state *b);

/* Simplifies the state across its components, then sets its `partition_key`. */
void es_state_update_key(es_arena *arena, es_state *state);

/* Rewrites every term: what places and registers hold by `values`, and the places themselves by `places`. */
void es_state_rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places);

/* For garbage.c, which works out the arguments. */
void es_state_collect(es_state *state, uint32_t stamp, bool has_ended);
void es_state_retire_ids(es_state *state, int64_t first_id);

void es_state_leave(es_arena *arena, es_state *state);
void es_state_trim(es_state *state);

/* The caller's state after the call; NULL when the outcome is impossible there. */
es_state *es_state_apply(es_application *call);

void es_state_code(struct es_codec *c, es_state *state);
void es_state_print(const struct es_state_printer *printer, const es_state *state);

#endif
