/* Finds the loops of a body, and holds the states that repeat or leave one until its round is over. */
#include "analysis/exec/rounds.h"

#include "analysis/state/product.h"
#include "ir/cfg.h"

es_loop **es_loops_of(es_run *run, const es_flow *flow)
{
    es_cfg cfg = es_cfg_of(run->arena, run->function, ES_EDGES_ALL);
    es_loop **loops = ES_NEW_ARRAY(run->arena, es_loop *, run->function->blocks.count);

    for (uint32_t rank = 0; rank < flow->count; rank++) {
        es_block_id header = flow->order[rank];

        if (!flow->is_header[header])
            continue;
        es_loop *loop = ES_NEW(run->arena, es_loop);

        *loop = (es_loop){.header = header, .members = es_cfg_loop(&cfg, header), .outer = loops[header]};
        for (uint32_t inner = rank; inner < flow->count; inner++) {
            if (!loop->members[flow->order[inner]])
                continue;
            loops[flow->order[inner]] = loop;
            loop->last_rank = inner;
        }
    }
    return loops;
}

typedef struct pinning {
    es_rewriter rewriter;
    const es_term *iterations, *value;
} pinning;

static const es_term *pinned(es_rewriter *rewriter, const es_term *term)
{
    const pinning *self = (pinning *)rewriter;

    return term == self->iterations ? self->value : NULL;
}

/* What `constraint` says that `iterations` is; NULL when it does not. */
static const es_term *solved(const es_constraint *constraint, const es_term *iterations)
{
    const es_term *zero = es_subtract(constraint->term, es_constant(constraint->range.low));
    const es_term *sides[] = {es_subtract(iterations, zero), es_add(iterations, zero)};

    for (size_t i = 0; constraint->range.low == constraint->range.high && i < ES_COUNT(sides); i++)
        if (es_is_exact(sides[i]) && !es_term_contains(sides[i], iterations))
            return es_unclobbered(sides[i]);
    return NULL;
}

/* If the constraints give the value of a loop's iteration count, puts that value in its place. */
static void pin_iterations(es_arena *arena, es_state *state, const es_term *iterations)
{
    pinning pin = {{.replace = pinned, .mask = ES_HAS_ITERATIONS}, iterations, NULL};

    ES_EACH(constraint, &state->constraints)
        if (!pin.value && constraint->term->flags & ES_HAS_ITERATIONS)
            pin.value = solved(constraint, iterations);
    if (!pin.value)
        return;
    es_state_rewrite(arena, state, &pin.rewriter, &pin.rewriter);
    es_assume_range(arena, &state->constraints, pin.value, (es_range){0, INT64_MAX, 0, false});
}

/* Only the first state that comes round shows how far one iteration goes, so those of one entry arrive as one. */
static void add_repeating(es_arena *arena, es_loop *loop, es_state *state, unsigned shift)
{
    ES_EACH(waiting, &loop->repeating) {
        if (((*waiting)->loop_entries ^ state->loop_entries) >> shift & 3)
            continue;
        es_state_update_key(arena, *waiting);
        es_state_update_key(arena, state);
        es_state_join(arena, *waiting, state);
        return;
    }
    ES_PUSH(arena, &loop->repeating, state);
}

bool es_loop_hold(es_run *run, const es_flow *flow, es_loop *loop, es_state *state, es_block_id target)
{
    uint32_t rank = flow->rank[loop->header];

    if (target == loop->header) {
        add_repeating(run->arena, loop, state, 2 * (rank % 32));
        return true;
    }
    if (target != ES_BLOCK_EXIT && loop->members[target])
        return false;
    pin_iterations(run->arena, state, es_leaf(ES_ITERATIONS, rank + 1));
    ES_PUSH(run->arena, &loop->leaving, (es_edge_state){state, target});
    return true;
}
