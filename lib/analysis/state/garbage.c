#include "analysis/state/garbage.h"

enum { NAMED = ES_HAS_LOCAL | ES_HAS_FRESH | ES_HAS_SYMBOL | ES_HAS_ITERATIONS };

static void mark(const es_state *state, const es_term *term, uint32_t stamp)
{
    for (; term && term->flags & NAMED && es_term_visit(term, stamp); term = term->a) {
        const es_cell *cell = es_is_private_root(term) ? es_state_find(state, term) : NULL;

        mark(state, cell ? cell->value : term->b, stamp);
        mark(state, term->c, stamp);
    }
}

static bool is_marked(const es_term *term, uint32_t stamp, bool has_ended)
{
    if (!term || !(term->flags & NAMED) || term->stamp == stamp)
        return true;
    /* While the function runs, the same MAYBE_CLOBBERED value may be read again. */
    if (es_is_private_root(term) || term->kind == ES_SYMBOL || term->kind == ES_ITERATIONS ||
        (term->kind == ES_MAYBE_CLOBBERED && term->n && has_ended))
        return false;
    return is_marked(term->a, stamp, has_ended) && is_marked(term->b, stamp, has_ended) &&
           is_marked(term->c, stamp, has_ended);
}

static bool is_held(const es_cell *cell)
{
    for (const es_term *entry = cell->value; entry->kind == ES_STORE; entry = entry->a)
        if (entry->b == es_builtin(ES_SLOT_LIFE))
            return !cell->has_escaped && !cell->is_published && es_is_constant(entry->c, ES_LIFE_HELD);
    return false;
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
    ES_EACH(cell, &state->cells) {
        const es_term *root = cell->root;

        if (!es_is_private_root(root))
            mark(state, cell->value, stamp);
        if (!es_is_private_root(root) ||
            (flow && root->kind == ES_LOCAL && root->n >= 0 && es_flow_is_live(flow, block, (uint32_t)root->n)))
            mark(state, root, stamp);
    }
    count = 0;
    ES_EACH(constraint, &state->constraints)
        if (is_marked(constraint->term, stamp, !flow))
            state->constraints.items[count++] = *constraint;
    state->constraints.count = count;
    count = 0;
    ES_EACH(cell, &state->cells) {
        bool is_reached = !es_is_private_root(cell->root) || cell->root->stamp == stamp;

        cell->is_lost = !is_reached && cell->root->kind == ES_FRESH && is_held(cell);
        if (cell->is_lost || (is_reached && (cell->value->kind != ES_INITIAL || cell->value->a != cell->root)))
            state->cells.items[count++] = *cell;
    }
    state->cells.count = count;
    ES_EACH(cell, &state->cells)
        if (cell->is_lost)
            cell->value = es_store_term(es_undefined(), es_builtin(ES_SLOT_LIFE), es_constant(ES_LIFE_HELD));
}

/* ---- Rewriting ---- */

static void move_cell(es_arena *arena, es_state *state, const es_cell *old, es_rewriter *values, es_rewriter *places)
{
    es_changes changes = {0};

    if (old->root->kind == ES_FRESH) {
        const es_term *root = es_rewrite(places, old->root);
        bool is_new = !es_state_find(state, root);
        es_cell *cell = es_state_cell(arena, state, root);
        es_cell joined = *old;

        joined.root = root;
        joined.value = es_join(cell->value, es_rewrite(values, old->value), NULL);
        joined.has_escaped |= !is_new && cell->has_escaped;
        joined.is_exposed |= !is_new && cell->is_exposed;
        *cell = joined;
        return;
    }
    es_cell_changes(arena, old, &changes);
    ES_EACH(change, &changes)
        es_poke(arena, state, es_rewrite(places, change->place), es_rewrite(places, change->value), true);
}

void es_state_rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    ES_ARRAY(es_cell) moved = {0};
    uint32_t count = 0;

    ES_EACH(cell, &state->cells) {
        if (cell->root->kind != ES_LOCAL && es_rewrite(places, cell->root) != cell->root) {
            ES_PUSH(arena, &moved, *cell);
        } else {
            cell->value = es_rewrite(values, cell->value);
            state->cells.items[count++] = *cell;
        }
    }
    state->cells.count = count;
    ES_EACH(cell, &moved)
        move_cell(arena, state, cell, values, places);
    ES_EACH(binding, &state->registers)
        binding->value = es_rewrite(values, binding->value);
    state->value = es_rewrite(values, state->value);
    state->kept = es_rewrite(places, state->kept);
    ES_EACH(pending, &state->marks)
        pending->place = es_rewrite(places, pending->place);

    count = state->writes.count;
    state->writes.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        es_write write = state->writes.items[i];
        es_targets targets;

        es_targets_of(es_rewrite(places, write.place), &targets);
        if (targets.count && !es_is_private_root(es_root(targets.items[0])) &&
            !es_state_history(state, targets.items[0])) {
            write.place = targets.items[0];
            state->writes.items[state->writes.count++] = write;
        }
    }
    es_path_condition constraints = state->constraints;
    state->constraints = (es_path_condition){0};
    ES_EACH(constraint, &constraints) {
        const es_term *term = es_rewrite(values, constraint->term);

        if (term == constraint->term)
            ES_PUSH(arena, &state->constraints, *constraint);
        else if (es_is_exact(term))
            es_assume_range(arena, &state->constraints, term, constraint->range);
    }
}

/* ---- Aging ---- */

typedef struct ager {
    es_rewriter rewriter;
    int64_t first_id;
    uint32_t rank;
    struct ager *blurring; /* forgets the count of turns; NULL in that one itself */
} ager;

static const es_term *age_term(es_rewriter *rewriter, const es_term *term)
{
    ager *self = (ager *)rewriter;

    switch (term->kind) {
    case ES_SYMBOL:
    case ES_MAYBE_CLOBBERED:
        return term->n && term->n >= self->first_id ? es_points_to(es_rewrite(rewriter, term->a)) : NULL;
    case ES_FRESH:
        return term->n >= self->first_id ? es_old_fresh(term->n) : term;
    case ES_ITERATIONS:
        if (term->n == self->rank && self->blurring && self->rank)
            return es_add(term, es_constant(-1));
        return term->n >= self->rank ? es_any() : term;
    case ES_STORE:
        /* Each turn would add an entry, so the elements that it writes are taken together. */
        if (self->blurring && es_rewrite(&self->blurring->rewriter, term->b) != term->b) {
            const es_term *step = es_any();

            return es_update(es_rewrite(rewriter, term->a), &step, 1, es_rewrite(&self->blurring->rewriter, term->c),
                             true);
        }
        return NULL;
    default:
        return NULL;
    }
}

static void age_id(int64_t *id, int64_t first_id)
{
    if (*id && *id >= first_id)
        *id = first_id + 2;
}

void es_state_age(es_arena *arena, es_state *state, uint32_t rank)
{
    const es_rewriter rewriter = {.replace = age_term, .mask = ES_HAS_FRESH | ES_HAS_SYMBOL | ES_HAS_ITERATIONS};
    ager places = {rewriter, (int64_t)rank << ES_RANK_SHIFT, rank, NULL};
    ager values = {rewriter, places.first_id, rank, &places};
    uint32_t count = 0;

    /* What a turn loses and goes on has nothing to do with exceptions, unless one was swallowed. */
    ES_EACH(cell, &state->cells)
        if (!cell->is_lost || cell->root->n < places.first_id || state->swallowed)
            state->cells.items[count++] = *cell;
    state->cells.count = count;
    es_state_rewrite(arena, state, &values.rewriter, &places.rewriter);
    age_id(&state->clobber, places.first_id);
    ES_EACH(write, &state->writes) {
        age_id(&write->id, places.first_id);
        age_id(&write->stale, places.first_id);
    }
}
