/* Keeps the ghost slots ALIVE and BUILT in step with placement new and explicit destructor calls. */
#include "analysis/exec/placement.h"

#include "analysis/exec/memory.h"
#include "analysis/exec/transfer.h"
#include "analysis/state/lifetime.h"

void es_placement_note_site(es_run *run, const es_term *count, const es_trace *trace)
{
    ES_EACH(known, &run->placements)
        if (known->block == count->a)
            return;
    ES_PUSH(run->arena, &run->placements, (es_placement){count->a, trace});
}

void es_placement_count(es_run *run, es_state *state, const es_term *address, const es_term *change, es_point at)
{
    const es_term *built = es_block_slot(address, es_builtin(ES_SLOT_BUILT));

    es_store(run, state, built, es_add(es_peek(state, built), es_unclobbered(change)), (es_storing){.at = at});
    if (es_is_constant(change, -1)) {
        es_placement_note_destroying(run, state);
        return;
    }
    es_placement_note_site(run, built, at.trace);
    run->summary->builds_in_place = true;
}

void es_placement_note_destroying(es_run *run, const es_state *state)
{
    run->summary->destroys_in_place = true;
    run->has_cleaned_up |= state->thrown.count || state->handler;
}

void es_placement_built(es_run *run, es_state *state, const es_term *address, const es_type *type, es_point at)
{
    const es_term *object = es_deref(address);
    const es_term *alive = es_object_life(object);
    const es_write *earlier = es_state_history(state, alive);
    bool was_dead = es_is_constant(es_peek(state, alive), ES_LIFE_ENDED);
    bool has_destructor = type && type->destructor;

    if (es_is_observable(object) && (has_destructor || was_dead))
        es_store(run, state, alive, es_constant(ES_LIFE_HELD), (es_storing){.at = at, .is_raw = true});
    else if (was_dead)
        es_store(run, state, alive, es_any(), (es_storing){.at = at});
    if (has_destructor)
        es_placement_count(run, state, address, es_constant(1), at);
    if (earlier && !earlier->is_raw)
        return;
    es_targets targets;
    es_targets_of(object, &targets);
    ES_EACH(write, &state->writes)
        for (uint32_t i = 0; i < targets.count; i++)
            write->is_raw |= es_is_within(write->place, targets.items[i]) && write->trace &&
                             es_trace_site(write->trace)->at.line >= es_trace_site(at.trace)->at.line;
}

void es_placement_destroyed(es_run *run, es_state *state, const es_term *address, es_point at)
{
    if (run->follows_ranges)
        es_transfer_note_store(run, state, es_deref(address));
    if (run->function->kind != ES_FUNCTION_DESTRUCTOR)
        es_store(run, state, es_object_life(es_deref(address)), es_constant(ES_LIFE_ENDED), (es_storing){.at = at});
    es_placement_count(run, state, address, es_constant(-1), at);
}

void es_placement_forget_counts(es_run *run, es_state *state)
{
    for (uint32_t i = 0; i < state->cells.count; i++) {
        const es_cell *cell = &state->cells.items[i];

        for (const es_term *entry = cell->value; entry->kind == ES_STORE; entry = entry->a)
            if (entry->b == es_builtin(ES_SLOT_BUILT))
                es_poke(run->arena, state, es_part(cell->root, entry->b), es_any(), false);
    }
}
