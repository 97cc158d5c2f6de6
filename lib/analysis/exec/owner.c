/* Infers ownership and reference counting from the summaries of destructors. */
#include "analysis/exec/owner.h"

#include "analysis/query/policy.h"
#include "analysis/state/alias.h"
#include "analysis/state/lifetime.h"

/* The last field on the way to `place`; NULL when there is none. */
static const es_term *field_of(const es_term *place)
{
    for (; place->kind == ES_PART; place = place->a)
        if (!es_is_index(place->b) && !place->b->slot->inherits)
            return place->b;
    return NULL;
}

static bool is_ever_freed(const es_states *returns, const es_term *place)
{
    ES_EACH(state, returns)
        if (es_is_freed(*state, place))
            return true;
    return false;
}

static const es_term *find_count(const es_states *returns)
{
    ES_EACH(state, returns) {
        ES_EACH(write, &(*state)->writes) {
            const es_term *place = write->place;

            if (place->hops && field_of(place) && !es_is_ghost(field_of(place)) && is_ever_freed(returns, place) &&
                es_is_constant(es_subtract(es_peek(*state, place), es_initial(place)), -1))
                return field_of(place);
        }
    }

    return NULL;
}

static const es_summary *destructor_of(es_run *run, const es_type *owner)
{
    static const es_summary none;
    const es_symbol *destructor = owner ? es_symbol_by_key(run->analysis, owner->destructor) : NULL;

    if (!destructor || !destructor->bodies.count)
        return &none;
    return run->analysis->engine->summary_for(run->analysis, destructor->bodies.items[0].function, NULL);
}

static bool holds_count(const es_state *state, const es_term *root, const es_term *count)
{
    ES_EACH(write, &state->writes)
        if (es_root(write->place) == root && field_of(write->place) == count)
            return true;
    return false;
}

static void forget_shared(es_run *run, es_state *state, const es_term *count)
{
    const es_state *before = es_state_copy(run->arena, state);
    const es_term *own = es_pointee(es_argument(run->analysis, run->function, 0));

    ES_EACH(cell, &before->cells) {
        if (cell->root->kind != ES_POINTEE || cell->root == own)
            continue;
        if (run->function->kind == ES_FUNCTION_DESTRUCTOR ? cell->root->hops > 0
                                                          : holds_count(before, cell->root, count))
            es_state_forget(state, cell->root);
    }
    ES_KEEP_IF(write, &state->writes, es_state_find(state, es_root(write->place)));
    state->assumptions.count = 0;
    state->clobber = 0;
    /* The analysis does not track when the last handle is destroyed, so the object must not count as a leak. */
    es_let_escape(state, es_peek(state, es_deref(own->a)), false);
}

/* A constructor frees nothing, so all that it changes besides the count is an ordinary change. */
static void forget_count(es_run *run, es_state *state, const es_term *count)
{
    ES_EACH(write, &state->writes)
        if (es_is_shared(write->place) && field_of(write->place) == count)
            es_poke(run->arena, state, write->place, es_initial(write->place), false);
    ES_KEEP_IF(write, &state->writes, !es_is_shared(write->place) || field_of(write->place) != count);
    es_let_escape(state, es_peek(state, es_deref(es_argument(run->analysis, run->function, 0))), false);
}

static bool counts_up_or_down(const es_states *returns)
{
    ES_EACH(state, returns)
        ES_EACH(write, &(*state)->writes)
            if (write->is_relative && es_is_observable(write->place))
                return true;
    return false;
}

void es_owner_forget_counts(es_run *run, es_exits *ends)
{
    const es_function *function = run->function;
    const es_term *count = NULL;

    if (function->kind == ES_FUNCTION_DESTRUCTOR)
        count = run->summary->count = find_count(&ends->returned);
    else if ((function->kind == ES_FUNCTION_CONSTRUCTOR || function->special != ES_SPECIAL_NONE) &&
             !ends->thrown.count && counts_up_or_down(&ends->returned))
        count = destructor_of(run, es_type_of(run->analysis, function->owner))->count;
    for (uint32_t i = 0; count && i < ends->returned.count; i++) {
        if (function->kind == ES_FUNCTION_CONSTRUCTOR)
            forget_count(run, ends->returned.items[i], count);
        else
            forget_shared(run, ends->returned.items[i], count);
    }
}

/* Whether the destructor frees what `field` points to or, if `field` is NULL, anything at all. */
static bool frees_target_of(const es_summary *destructor, const es_term *field)
{
    ES_EACH(outcome, &destructor->returns) {
        ES_EACH(effect, &outcome->effects) {
            const es_term *block = es_is_block_life(effect->change.place) ? effect->change.place->a : NULL;

            if (block && block->kind == ES_POINTEE &&
                (!field || (block->a->kind == ES_INITIAL && field_of(block->a->a) == field)))
                return true;
        }
    }
    return false;
}

void es_owner_adopt(es_run *run, const es_states *returns)
{
    if (run->function->kind != ES_FUNCTION_CONSTRUCTOR)
        return;
    ES_EACH(state, returns) {
        const es_term *object = es_peek(*state, es_deref(es_argument(run->analysis, run->function, 0)));

        if (object->flags & ES_HAS_FRESH &&
            frees_target_of(destructor_of(run, es_type_of(run->analysis, run->function->owner)), NULL))
            es_let_fresh_escape(*state, object);
    }
}

const es_term *es_owned_value(es_run *run, const es_term *place, const es_term *value)
{
    if (value->kind != ES_ADDRESS || value->a->kind != ES_GLOBAL || place->kind != ES_PART || es_is_index(place->b) ||
        !frees_target_of(destructor_of(run, place->b->slot->owner), place->b))
        return value;
    return es_named(ES_CODE, value->a->name, 0);
}

const es_term *es_owner_sentinel_target(es_run *run, es_state *state, const es_term *place, const es_storing *how)
{
    const es_term *root = es_root(place);
    es_path path;

    if (root->kind != ES_POINTEE || root->a->kind != ES_CODE || es_is_life(place) || state->thrown.count ||
        !how->at.trace)
        return NULL;
    const es_global *sentinel = es_global_at(run->analysis, es_named(ES_GLOBAL, root->a->name, 0));
    if (!sentinel || sentinel->is_const)
        return NULL;
    if (how->is_by_callee || how->is_guessed || !es_is_exact(place) ||
        frees_target_of(destructor_of(run, es_type_of(run->analysis, run->function->owner)), NULL)) {
        es_assumptions_add(
            run->arena, &state->assumptions,
            (es_assumption){.kind = ES_ASSUMPTION_SENTINEL, .subject = sentinel->name, .trace = how->at.trace});
        return NULL;
    }
    const es_term *target = es_global_place(run->analysis, root->a->name);
    es_path_of(place, &path);
    for (uint32_t i = 1; i < path.length; i++)
        target = es_part(target, path.steps[i]);
    return target;
}
