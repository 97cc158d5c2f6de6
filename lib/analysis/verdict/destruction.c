/* Runs a class's destructor on what an exception leaves. A tag that is ahead of its payload makes it free what was
 * never set, and one that is behind makes it skip what was. */
#include "analysis/exec/memory.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/search.h"

const es_term *es_search_object(const es_search *s)
{
    const es_function *function = s->run->function;

    return function->kind == ES_FUNCTION_METHOD ? es_deref(es_argument(s->run->analysis, function, 0)) : NULL;
}

es_states es_after_destructor(es_run *run, const es_state *state)
{
    es_run trial = *run;
    es_state *start = es_state_copy(run->arena, state);
    es_point at = {es_trace_make(run->analysis, run->function, run->function->blocks.items[0].exit.site, NULL), 1};
    es_exits exits = {0};

    trial.summary = &(es_summary){0};
    trial.freed = (es_terms){0};
    trial.placements.room = 0;
    trial.progress.room = 0;
    start->thrown = (es_thrown_list){0};
    es_destroy(&trial, start, es_argument(run->analysis, run->function, 0),
               es_type_of(run->analysis, run->function->owner), false, at, &exits);
    return exits.returned;
}

bool es_is_destroyed_with_owner(const es_search *s, const es_term *part)
{
    const es_term *object = es_search_object(s);

    if (!object || part == object || !es_is_within(part, object) || es_is_index(part->b) || !part->b->slot->overlaid)
        return false;
    ES_EACH(change, s->changes)
        if (es_is_within(change->place, object) && !es_is_within(change->place, part->a) && !es_is_exact(change->value))
            return false;
    es_state *alive = es_state_copy(s->run->arena, s->state);

    es_poke(s->run->arena, alive, es_object_life(part), es_constant(ES_LIFE_HELD), false);
    /* What aliases may have done to the tag is no part of the evidence. */
    alive->writes.count = 0;
    alive->clobber = 0;
    es_states after = es_after_destructor(s->run, alive);

    ES_EACH(state, &after)
        if (es_is_constant(es_peek(*state, es_object_life(part)), ES_LIFE_ENDED))
            return true;
    return false;
}

bool es_destructor_consults(const es_summary *destructor, const es_term *field)
{
    ES_EACH(outcome, &destructor->returns)
        ES_EACH(constraint, &outcome->state->constraints)
            if (es_term_contains(constraint->term, es_initial(field)))
                return true;
    return false;
}

bool es_may_share_entry(const es_search *s, const es_state *returned)
{
    es_path_condition both = s->state->constraints;

    ES_MOVE_ITEMS(s->run->arena, &both);
    ES_EACH(constraint, &returned->constraints)
        if (!(constraint->term->flags & ES_COLLECTABLE) &&
            !es_assume_range(s->run->arena, &both, constraint->term, constraint->range))
            return false;
    return !returned->swallowed;
}

static bool is_freed_in(const es_states *states, const es_term *block, bool in_all)
{
    ES_EACH(state, states) {
        const es_term *life = es_block_life(block);
        const es_term *value = es_peek(*state, life);

        if (in_all ? !es_is_constant(value, ES_LIFE_ENDED) &&
                         !es_is_zero(&(*state)->constraints, es_address(es_part(block, es_constant(0))))
            : block->kind == ES_FRESH ? !es_is_constant(value, ES_LIFE_HELD)
                                      : value != es_initial(life))
            return !in_all;
    }
    return in_all && states->count;
}

static const es_trace *where_freed(const es_states *states, const es_term *block)
{
    ES_EACH(state, states) {
        const es_write *write = es_state_history(*state, es_block_life(block));
        const es_cell *cell = es_state_find(*state, block);
        const es_trace *trace = write ? write->trace : cell ? cell->origin : NULL;

        if (trace)
            return trace->inner;
    }
    return NULL;
}

/* `payload` is a pointer that the normal path sets after it has set `tag`. */
static void try_tag_ahead(es_search *s, const es_write *tag, const es_write *payload)
{
    const es_term *block = es_pointee(es_initial(payload->place));
    es_state entry = {.constraints = s->state->constraints};

    if (es_is_zero(&s->state->constraints, block->a) ||
        es_peek(s->state, es_block_life(block)) != es_initial(es_block_life(block)))
        return;
    es_states now = es_after_destructor(s->run, s->state);
    if (!is_freed_in(&now, block, true) || !where_freed(&now, block))
        return;
    es_states before = es_after_destructor(s->run, &entry);
    if (!before.count || is_freed_in(&before, block, false))
        return;
    es_name name = es_describe_place(s->run, payload->place);
    es_search_report(s,
                     (es_defect){.kind = ES_DEFECT_UNUSABLE,
                                 .place = es_search_object(s),
                                 .cause = tag->trace,
                                 .skipped = payload->trace,
                                 .grounds = where_freed(&now, block),
                                 .grounds_note = es_intern_printf("frees what %s then refers to", name),
                                 .reason = es_intern_printf("%s says that %s is in use, but it has not been set",
                                                            es_describe_place(s->run, tag->place), name),
                                 .fix = es_intern("Make the payload first, and set the tag only after that.")},
                     name);
}

/* `payload` holds a new block, and the normal path goes on to set `tag`. */
static void try_tag_behind(es_search *s, const es_state *returned, const es_write *tag, es_change payload)
{
    const es_cell *cell = es_state_find(s->state, es_root(payload.value->a));

    if (!cell || !cell->origin || cell->is_maybe_held || cell->has_escaped)
        return;
    ES_EACH(other, s->changes)
        if (other->place != payload.place && es_term_contains(other->value, cell->root))
            return;
    es_states now = es_after_destructor(s->run, s->state);
    if (!now.count || is_freed_in(&now, cell->root, false))
        return;
    es_states later = es_after_destructor(s->run, returned);
    if (!is_freed_in(&later, cell->root, true))
        return;
    es_search_report(
        s,
        (es_defect){
            .kind = ES_DEFECT_LEAK,
            .cause = cell->origin,
            .skipped = tag->trace,
            .grounds = where_freed(&later, cell->root),
            .grounds_note = es_intern("frees it only once that has been set"),
            .reason = es_intern_printf("%s is never released: %s does not yet say that %s holds it", cell->resource,
                                       es_describe_place(s->run, tag->place), es_describe_place(s->run, payload.place)),
            .fix = es_intern("Set the tag together with the pointer, with nothing that can throw between them.")},
        cell->resource);
}

static bool is_field_write(const es_write *write, const es_term *object)
{
    return !write->undo && !write->is_guessed && es_is_exact(write->place) && es_is_within(write->place, object) &&
           write->place != object && !es_is_ghost(write->place->b);
}

static void compare_with(es_search *s, const es_state *returned, const es_term *object)
{
    ES_EACH(later, &returned->writes) {
        const es_term *value = es_peek(returned, later->place);
        bool is_tag = later->place->flags & ES_PLAIN;

        if (!is_field_write(later, object) || es_state_history(s->state, later->place) ||
            value->kind != (is_tag ? ES_CONSTANT : ES_ADDRESS))
            continue;
        ES_EACH(change, s->changes) {
            const es_write *earlier = es_state_history(s->state, change->place);

            if (!earlier || !is_field_write(earlier, object) || es_peek(returned, change->place) != change->value)
                continue;
            if (!is_tag && change->place->flags & ES_PLAIN && change->value->kind == ES_CONSTANT)
                try_tag_ahead(s, earlier, later);
            else if (is_tag && change->value->kind == ES_ADDRESS && es_root(change->value->a)->kind == ES_FRESH)
                try_tag_behind(s, returned, later, *change);
        }
    }
}

void es_find_misled_destructor(es_search *s)
{
    const es_term *object = s->changes->count ? es_search_object(s) : NULL;
    const es_type *owner = object ? es_type_of(s->run->analysis, s->run->function->owner) : NULL;

    for (uint32_t i = 0;
         owner && owner->destructor && i < s->witnessing->returns->count && i < ES_MOST_DESTROYED_OUTCOMES; i++)
        if (es_may_share_entry(s, s->witnessing->returns->items[i]))
            compare_with(s, s->witnessing->returns->items[i], object);
}
