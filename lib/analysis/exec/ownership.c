/* Reads from a destructor's summary which members it releases through. */
#include "analysis/exec/ownership.h"

#include "analysis/state/lifetime.h"

const es_summary *es_own_destructor(const es_run *run)
{
    const es_type *owner = es_type_of(run->analysis, run->function->owner);
    const es_symbol *destructor = owner ? es_symbol_by_key(run->analysis, owner->destructor) : NULL;

    if (!destructor || !destructor->bodies.count)
        return NULL;
    return run->analysis->engine->summary_for(run->analysis, destructor->bodies.items[0].function, NULL);
}

/* A path that keeps the resource may be one on which a callee wrongly seems not to free it. */
static bool may_have_been_freed(const es_run *run, const es_cell *cell)
{
    ES_EACH(freed, &run->freed)
        if ((*freed)->n == cell->root->n)
            return cell->is_maybe_held;
    return cell->is_maybe_held && run->loops_in_handler;
}

static void reclaim(const es_run *run, es_state *state, const es_term *member)
{
    ES_EACH_FRESH(cell, state, es_peek(state, member))
        if (cell->origin && !may_have_been_freed(run, cell) &&
            es_is_constant(es_peek(state, es_block_life(cell->root)), ES_LIFE_HELD))
            cell->has_escaped = cell->is_maybe_held = false;
}

/* The same place in the constructor's object, up to an index that is not known; NULL when it is not in that object. */
static const es_term *member_in(const es_term *root, const es_term *place)
{
    if (place->kind != ES_PART)
        return place->kind == ES_POINTEE && place->a->kind == ES_ARGUMENT && place->a->n == 0 ? root : NULL;
    const es_term *outer = member_in(root, place->a);

    if (!outer)
        return NULL;
    return es_part(outer, es_is_index(place->b) && place->b->kind != ES_CONSTANT ? es_any() : place->b);
}

void es_reclaim_owned(es_run *run, es_state *state, const es_term *root)
{
    bool has_resource = false;

    ES_EACH(cell, &state->cells)
        has_resource |= cell->origin && (cell->has_escaped || cell->is_maybe_held);
    const es_summary *destructor =
        has_resource && run->function->kind == ES_FUNCTION_CONSTRUCTOR && !state->may_be_infeasible
            ? es_own_destructor(run)
            : NULL;

    for (uint32_t i = 0; destructor && i < destructor->returns.count; i++) {
        ES_EACH(effect, &destructor->returns.items[i].effects) {
            const es_term *block = es_is_block_life(effect->change.place) ? effect->change.place->a : NULL;
            const es_term *pointer = block && block->kind == ES_POINTEE ? es_unclobbered(block->a) : NULL;
            const es_term *member = pointer && pointer->kind == ES_INITIAL ? member_in(root, pointer->a) : NULL;

            if (member && !effect->history.is_guessed)
                reclaim(run, state, member);
        }
    }
}

void es_note_null_test(es_state *state, const es_term *condition)
{
    const es_term *pointer = condition->kind == ES_COMPARISON ? condition->a : condition;

    if (!(pointer->flags & ES_HAS_FRESH) || !es_is_zero(&state->constraints, pointer))
        return;
    ES_EACH_FRESH(cell, state, pointer)
        state->may_be_infeasible |= cell->is_maybe_held && cell->origin;
}
