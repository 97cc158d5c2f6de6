/* Removes from a state what nothing can reach any more. */
#include "analysis/state/garbage.h"

/* Stamps `term` and all that it reaches through locals and fresh objects. */
static void mark(const es_state *state, const es_term *term, uint32_t stamp)
{
    for (; term && term->flags & ES_COLLECTABLE && es_term_visit(term, stamp); term = term->a) {
        const es_cell *cell = es_is_private_root(term) ? es_state_find(state, term) : NULL;

        mark(state, cell ? cell->value : term->b, stamp);
        mark(state, term->c, stamp);
    }
}

void es_state_collect_garbage(es_state *state, const es_flow *flow, es_block_id block)
{
    uint32_t stamp = es_term_new_stamp();
    uint32_t count = 0;

    ES_EACH(binding, &state->registers) {
        if (flow && flow->last_use[binding->name] == UINT32_MAX &&
            es_flow_is_live(flow, block, flow->bit[binding->name])) {
            state->registers.items[count++] = *binding;
            mark(state, binding->value, stamp);
        }
    }
    state->registers.count = count;
    mark(state, state->value, stamp);
    ES_EACH(carried, &state->carried)
        mark(state, carried->count, stamp);
    ES_EACH(cell, &state->cells) {
        const es_term *root = cell->root;

        if (!es_is_private_root(root))
            mark(state, cell->value, stamp);
        if (!es_is_private_root(root) ||
            (flow && root->kind == ES_LOCAL && root->n >= 0 && es_flow_is_live(flow, block, (uint32_t)root->n)))
            mark(state, root, stamp);
    }
    es_state_collect(state, stamp, !flow);
}

/* ---- The recency abstraction ---- */

typedef struct retirer {
    es_rewriter rewriter;
    int64_t first_id;
    uint32_t rank;
    struct retirer *uncounted; /* the same, but it forgets the iteration count; NULL in that one itself */
} retirer;

static const es_term *retire_term(es_rewriter *rewriter, const es_term *term)
{
    retirer *self = (retirer *)rewriter;

    switch (term->kind) {
    case ES_SYMBOL:
    case ES_MAYBE_CLOBBERED:
        return term->n && term->n >= self->first_id ? es_points_to(es_rewrite(rewriter, term->a)) : NULL;
    case ES_FRESH:
        return term->n >= self->first_id ? es_old_fresh(term->n) : term;
    case ES_ITERATIONS:
        if (term->n == self->rank && self->uncounted && self->rank)
            return es_add(term, es_constant(-1));
        return term->n >= self->rank ? es_any() : term;
    case ES_STORE:
        /* Each iteration would add an entry, so the elements that the loop writes become one weak entry. */
        if (self->uncounted && es_rewrite(&self->uncounted->rewriter, term->b) != term->b) {
            const es_term *step = es_any();

            return es_update(es_rewrite(rewriter, term->a), &step, 1, es_rewrite(&self->uncounted->rewriter, term->c),
                             true);
        }
        return NULL;
    default:
        return NULL;
    }
}

void es_state_end_iteration(es_arena *arena, es_state *state, uint32_t rank)
{
    const es_rewriter rewriter = {.replace = retire_term, .mask = ES_HAS_FRESH | ES_HAS_SYMBOL | ES_HAS_ITERATIONS};
    retirer places = {rewriter, (int64_t)rank << ES_RANK_SHIFT, rank, NULL};
    retirer values = {rewriter, places.first_id, rank, &places};

    es_state_retire_ids(state, places.first_id);
    es_state_rewrite(arena, state, &values.rewriter, &places.rewriter);
}
