/* Finds a leak of what the function did not acquire itself: it takes a pointer away from its owner, and an exception
 * comes before it is freed or has another. */
#include "analysis/exec/memory.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/search.h"

/* Whether the element at `index` is no longer in a container whose entry content has become `content`. */
static bool is_removed(const es_term *content, const es_term *entry, const es_term *index)
{
    content = es_object_base(content);
    if (content->kind == ES_POPPED && content->a == entry)
        return index == (content->op ? es_constant(0) : es_add(es_size(entry), es_constant(-1)));
    return content->kind == ES_ERASED ? content->a == entry && content->b == index : es_is_constant(content, 0);
}

/* Whether `value` may be or contain the entry value `pointer`, by itself or as a part of an object. */
static bool may_hold(const es_term *value, const es_term *pointer)
{
    if (!value || !(value->flags & (ES_HAS_ENTRY | ES_INEXACT)) || value->kind == ES_SIZE || value->kind == ES_HAS)
        return false;
    if (value->kind == ES_INITIAL)
        return es_is_within(pointer->a, value->a) || (!es_is_exact(value) && es_root(value->a) == es_root(pointer->a));
    if (value->kind == ES_REACH || value->kind == ES_UNKNOWN_POINTER)
        return true;
    if (value->kind == ES_ADDRESS)
        return es_root(value->a) == es_pointee(pointer);
    if (value->kind == ES_POPPED || value->kind == ES_ERASED)
        for (const es_term *part = pointer->a; part->kind == ES_PART; part = part->a)
            if (es_is_index(part->b) && is_removed(value, es_initial(part->a), part->b))
                return false;
    return may_hold(value->a, pointer) || may_hold(value->b, pointer) || may_hold(value->c, pointer);
}

static bool has_left_its_place(const es_state *state, const es_term *pointer)
{
    for (const es_term *part = pointer->a; part->kind == ES_PART; part = part->a)
        if (es_is_index(part->b) && es_ends_in(part->a, ES_SLOT_CONTENT) &&
            is_removed(es_peek(state, part->a), es_initial(part->a), part->b))
            return true;
    const es_term *now = es_peek(state, pointer->a);
    return now->kind == ES_CONSTANT || now->kind == ES_ADDRESS || (now->kind == ES_INITIAL && now != pointer);
}

/* Whether it may have been freed, stored elsewhere or given to unseen code. */
static bool may_be_accounted_for(const es_search *s, const es_state *state, const es_term *pointer)
{
    es_changes effects = es_state_effects(s->run->arena, state);

    ES_EACH(effect, &effects) {
        const es_term *root = es_root(effect->place);

        if (es_is_life(effect->place) ? root->kind == ES_POINTEE && may_hold(root->a, pointer)
                                      : may_hold(effect->value, pointer))
            return true;
    }
    ES_EACH(cell, &state->cells)
        if (cell->root->kind == ES_FRESH && may_hold(cell->value, pointer))
            return true;
    return may_hold(state->escaped, pointer) || may_hold(state->value, pointer);
}

/* A pointer that a normal return drops too was not the function's to look after. */
static bool is_dropped_on_return(const es_search *s, const es_term *pointer)
{
    ES_EACH(returned, s->witnessing->returns)
        if (!(*returned)->swallowed && has_left_its_place(*returned, pointer) &&
            !es_is_zero(&(*returned)->constraints, pointer) && !may_be_accounted_for(s, *returned, pointer))
            return true;
    return !s->witnessing->returns->count;
}

static void consider(es_search *s, const es_term *pointer)
{
    if (pointer->kind != ES_INITIAL || !es_is_exact(pointer) || pointer->flags & ES_PLAIN ||
        !es_is_observable(pointer->a) || es_is_zero(&s->state->constraints, pointer) ||
        !has_left_its_place(s->state, pointer) || may_be_accounted_for(s, s->state, pointer) ||
        is_dropped_on_return(s, pointer))
        return;
    const es_write *write = es_state_explain(s->state, pointer->a);
    if (!write || write->is_guessed)
        return;
    es_name name = es_intern_printf("what %s owned", es_describe_place(s->run, pointer->a));
    ES_EACH(known, &s->found)
        if (known->kind == ES_DEFECT_LEAK && known->holder != s->run->function)
            return;
    es_search_report(s,
                     (es_defect){.kind = ES_DEFECT_LEAK,
                                 .cause = write->trace,
                                 .reason = es_intern_printf(
                                     "%s is never released: it has been taken away, and has no new owner yet", name)},
                     name);
}

static bool is_freed_or_kept_on_every_return(const es_search *s, const es_term *block)
{
    ES_EACH(returned, s->witnessing->returns)
        if (!es_is_constant(es_peek(*returned, es_block_life(block)), ES_LIFE_ENDED) &&
            !es_is_zero(&(*returned)->constraints, block->a) &&
            (has_left_its_place(*returned, block->a) || es_peek(*returned, block->a->a) != block->a))
            return false;
    return true;
}

void es_find_disowned(es_search *s)
{
    ES_EACH(change, s->changes)
        if (es_ends_in(change->place, ES_SLOT_CONTENT) &&
            es_frees_its_target(s->run->analysis, es_declared_type(s->run, change->place->a)))
            consider(s, es_initial(change->place));
    /* A raw pointer was an owner if the normal path frees it. */
    ES_EACH(returned, s->witnessing->returns)
        ES_EACH(cell, &(*returned)->cells)
            if (cell->root->kind == ES_POINTEE && cell->root->a->kind == ES_INITIAL &&
                es_is_constant(es_peek(*returned, es_block_life(cell->root)), ES_LIFE_ENDED) &&
                is_freed_or_kept_on_every_return(s, cell->root))
                consider(s, cell->root->a);
}

static bool is_stored(es_arena *arena, const es_state *state, const es_term *pointer)
{
    es_changes effects = es_state_effects(arena, state);

    ES_EACH(effect, &effects)
        if (es_root(effect->place) != es_pointee(pointer) && es_term_contains(effect->value, pointer))
            return true;
    return state->value && es_term_contains(state->value, pointer);
}

/* A reference has been taken that a normal return gives back, or stores the handle for. */
void es_find_lost_references(es_search *s)
{
    ES_EACH(write, &s->state->writes) {
        if (!es_ends_in(write->place, ES_SLOT_REFERENCES) || write->place->a->kind != ES_POINTEE ||
            !es_is_exact(write->place))
            continue;
        const es_term *handle = write->place->a->a;
        bool is_lost = es_is_at_least(NULL, es_count_since_entry(s->state, write->place), 1) &&
                       !is_stored(s->run->arena, s->state, handle) && s->witnessing->returns->count;

        ES_EACH(returned, s->witnessing->returns)
            is_lost &= es_is_constant(es_count_since_entry(*returned, write->place), 0) ||
                       is_stored(s->run->arena, *returned, handle);
        if (!is_lost)
            continue;
        es_name name = es_intern_printf("the reference to %s", es_describe_place(s->run, write->place->a));
        es_search_report(
            s,
            (es_defect){.kind = ES_DEFECT_LEAK,
                        .cause = write->trace,
                        .reason = es_intern_printf("%s is never given back: nothing holds the handle yet", name),
                        .fix = es_intern("Store the handle first, and take the reference after that.")},
            name);
    }
}
