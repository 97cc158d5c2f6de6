/* Finds the containers that a throwing path has changed, and proves that they still have the same elements. */
#include "analysis/verdict/capacity.h"

#include "analysis/state/lifetime.h"
#include "analysis/state/ranges.h"
#include "base/limits.h"

typedef ES_ARRAY(es_container) containers;

/* The place that `place` lies in, or that holds the pointer to it; NULL when there is none. */
static const es_term *holder_of(const es_term *place)
{
    if (place->kind == ES_PART)
        return place->a;
    const es_term *pointer = place->kind == ES_POINTEE ? place->a : NULL;

    while (pointer && (pointer->kind == ES_REACH || pointer->kind == ES_SYMBOL || pointer->kind == ES_POINTS_TO ||
                       pointer->kind == ES_OPERATION))
        pointer = pointer->a;
    if (pointer && pointer->kind == ES_ARGUMENT)
        return pointer == place->a ? NULL : es_deref(pointer);
    return pointer && (pointer->kind == ES_INITIAL || pointer->kind == ES_ADDRESS) ? pointer->a : NULL;
}

/* Adds the containers that `place` may belong to, innermost first. Returns whether there is one. */
static bool add_containers(es_run *run, const es_term *place, containers *all)
{
    bool is_found = false;

    for (; place; place = holder_of(place)) {
        es_container container = {place, es_is_exact(place) ? es_declared_type(run, place) : NULL};
        bool is_known = false;

        if (!es_may_have_view(run, container.type))
            continue;
        is_found = true;
        ES_EACH(known, all)
            is_known |= known->place == place;
        if (!is_known && all->count < ES_MOST_KEPT_CONTAINERS)
            ES_PUSH(run->arena, all, container);
    }
    return is_found;
}

static bool is_counted_by_one(es_change change)
{
    const es_term *step = es_subtract(change.value, es_initial(change.place));

    return es_is_constant(step, 1) || es_is_constant(step, -1);
}

bool es_may_be_capacity(es_run *run, const es_changes *changes)
{
    containers all = {0};

    /* A pointer that has been packed into a number may point anywhere. */
    ES_EACH(change, changes)
        if ((is_counted_by_one(*change) && changes->count == 1) ||
            (!add_containers(run, change->place, &all) && es_root(change->place) != es_pointee(es_unknown_pointer())))
            return false;
    return all.count || !changes->count;
}

static const es_term *end_of(const es_elements_view *view)
{
    return es_add(view->first, view->count);
}

bool es_is_beyond_use(const es_keeping *k, const es_term *array, const es_term *index)
{
    const es_term *gap = es_difference(es_address(es_part(array, index)), end_of(&k->now));

    /* An index that is merely larger may count bytes where the class counts elements. */
    return es_is_exact(index) && (gap->kind == ES_CONSTANT ? gap->n >= 0 : es_is_zero(&k->state->constraints, gap));
}

/* Whether `slice` lies in the storage of `view`, which may be reached through its end as well. */
static bool is_in_storage(const es_slice *slice, const es_elements_view *view)
{
    const es_term *start = es_address(es_part(slice->array, es_constant(0)));

    return slice->array == es_deref(view->first)->a || es_difference(start, end_of(view))->kind == ES_CONSTANT;
}

/* Counts the slices of a normal return that end among the elements then in use, and those in the old storage that
 * may not. */
static void count_slices(const es_keeping *k, const es_state *returned, uint32_t *within, uint32_t *beyond)
{
    es_elements_views views = es_views_of(k->run, returned, k->container);

    ES_EACH(slice, &returned->written) {
        bool is_old = is_in_storage(slice, &k->before);
        const es_term *high = es_address(es_part(slice->array, slice->high));

        *beyond += is_old && !views.count;
        ES_EACH(view, &views) {
            if (!is_in_storage(slice, view))
                continue;
            bool is_within =
                es_is_exact(high) && es_is_at_least(&view->constraints, es_difference(end_of(view), high), 0);

            *within += is_within;
            *beyond += is_old && !is_within;
        }
    }
}

bool es_is_rest_unused(const es_keeping *k)
{
    uint32_t within = 0;
    uint32_t beyond = 0;

    if (k->run->summary->builds_in_place && (!k->before.element || k->before.element->destructor))
        return true;
    ES_EACH(returned, k->returns)
        count_slices(k, *returned, &within, &beyond);
    return within && !beyond;
}

es_block_owner es_owner_of_block(const es_keeping *k, const es_path_condition *constraints)
{
    const es_term *life = es_block_life(es_root(es_deref(k->before.first)));
    es_states ends = es_after_destroying(k->run, &(es_state){.constraints = *constraints}, k->container);

    ES_EACH(end, &ends)
        if (es_peek(*end, life) != es_initial(life))
            return ES_OWNED_BY_CONTAINER;
    return ends.count ? ES_OWNED_ELSEWHERE : ES_OWNER_UNKNOWN;
}

static bool is_own_storage(const es_keeping *k)
{
    return es_is_within(es_deref(k->before.first), k->container.place) ||
           es_owner_of_block(k, &(es_path_condition){0}) == ES_OWNED_BY_CONTAINER;
}

/* Marks what has been written beyond the elements in use, where no object is left. */
static void mark_beyond_use(es_keeping *k)
{
    ES_EACH(slice, &k->state->written) {
        const es_term *built = es_part(es_root(slice->array), es_builtin(ES_SLOT_BUILT));

        if (!es_is_beyond_use(k, slice->array, slice->low) ||
            !es_is_zero(&k->state->constraints, es_count_since_entry(k->state, built)) || !is_own_storage(k) ||
            !es_is_rest_unused(k))
            continue;
        for (uint32_t i = 0; i < k->changes->count; i++)
            for (const es_term *part = k->changes->items[i].place; part->kind == ES_PART; part = part->a)
                k->is_spare[i] |= part->a == slice->array && es_is_index(part->b);
    }
}

static void mark_spare(es_keeping *k)
{
    if (!es_is_zero(&k->state->constraints, es_difference(k->now.count, k->before.count)))
        return;
    if (k->now.first == k->before.first)
        mark_beyond_use(k);
    else if (!es_mark_reallocation(k))
        memset(k->is_spare, 0, k->changes->count * sizeof *k->is_spare);
}

/* Clears `is_spare` for each change that is not spare in some view that the container now has. */
static void judge_entry_view(es_keeping k, const es_state *state, bool *is_spare)
{
    es_state *narrowed = es_state_copy(k.run->arena, state);

    narrowed->constraints = k.before.constraints;
    es_elements_views views = es_views_of(k.run, narrowed, k.container);
    if (!views.count)
        memset(is_spare, 0, k.changes->count * sizeof *is_spare);
    ES_EACH(view, &views) {
        k.state = narrowed;
        k.state->constraints = view->constraints;
        k.now = *view;
        k.is_spare = ES_NEW_ARRAY(k.run->arena, bool, k.changes->count);
        mark_spare(&k);
        for (uint32_t i = 0; i < k.changes->count; i++)
            is_spare[i] &= k.is_spare[i] || es_change_is_void(k.state, k.changes->items[i]);
    }
}

static es_changes without_capacity_of(es_keeping k, const es_state *state)
{
    es_elements_views views = es_views_of(k.run, &(es_state){.constraints = state->constraints}, k.container);
    bool *is_spare = ES_NEW_ARRAY(k.run->arena, bool, k.changes->count);
    es_changes rest = {0};

    memset(is_spare, views.count > 0, k.changes->count * sizeof *is_spare);
    ES_EACH(view, &views) {
        k.before = *view;
        judge_entry_view(k, state, is_spare);
    }
    for (uint32_t i = 0; i < k.changes->count; i++)
        if (!is_spare[i])
            ES_PUSH(k.run->arena, &rest, k.changes->items[i]);
    return rest;
}

es_changes es_without_capacity(es_run *run, const es_state *state, const es_states *returns, const es_changes *changes)
{
    containers all = {0};
    es_changes rest = *changes;

    ES_EACH(change, changes)
        add_containers(run, change->place, &all);
    for (uint32_t i = 0; i < all.count && rest.count; i++) {
        es_changes left = rest;

        rest = without_capacity_of(
            (es_keeping){.run = run, .returns = returns, .container = all.items[i], .changes = &left}, state);
    }
    return rest;
}
