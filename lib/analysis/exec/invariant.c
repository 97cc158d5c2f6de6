#include "analysis/exec/invariant.h"

static uint32_t pending_fields(const es_state *state, uint32_t invariant)
{
    uint32_t fields = 0;

    ES_EACH(mark, &state->marks)
        if (mark->membership.invariant == invariant)
            fields |= 1U << mark->membership.field;
    return fields;
}

/* On the normal path, the pending marks of `invariant` are followed by a write of `fields`, or by its restoration. */
static void note_progress(es_run *run, const es_state *state, uint32_t invariant, uint32_t fields, es_point at)
{
    if (state->thrown.count || state->handler)
        return;
    ES_EACH(mark, &state->marks) {
        es_step_progress *found = NULL;

        if (mark->membership.invariant != invariant || fields == 1U << mark->membership.field)
            continue;
        ES_EACH(progress, &run->progress)
            if (progress->trace == mark->trace && progress->invariant == invariant)
                found = progress;
        if (!found) {
            ES_PUSH(run->arena, &run->progress, (es_step_progress){mark->trace, invariant, 0, false, at.trace});
            found = &run->progress.items[run->progress.count - 1];
        }
        found->fields |= fields;
        found->is_restored |= !fields;
    }
}

static void complete(es_run *run, es_state *state, uint32_t invariant)
{
    es_defects defects = {0};
    uint32_t count = 0;

    ES_EACH(mark, &state->marks)
        if (mark->membership.invariant != invariant)
            state->marks.items[count++] = *mark;
    state->marks.count = count;
    ES_EACH(defect, &state->defects)
        if (defect->kind != ES_DEFECT_OUT_OF_SYNC || defect->invariant != invariant)
            ES_PUSH(run->arena, &defects, *defect);
    state->defects = defects;
    ES_EACH(settled, &state->settled)
        if (*settled == invariant)
            return;
    state->settled.room = 0;
    ES_PUSH(run->arena, &state->settled, invariant);
}

void es_invariant_settle(es_run *run, es_state *state, uint32_t invariant, es_point at)
{
    note_progress(run, state, invariant, 0, at);
    complete(run, state, invariant);
}

static void note_field(es_run *run, es_state *state, const es_term *place, es_membership membership, es_point at)
{
    const es_invariant_rule *rule = &run->analysis->rules->invariants.items[membership.invariant];
    uint32_t all = (uint32_t)(((uint64_t)1 << (rule->fields.count + rule->calls.count)) - 1);
    uint32_t field = 1U << membership.field;

    /* A step that was rolled back has not begun. */
    for (uint32_t i = state->marks.count; i > 0; i--) {
        es_mark *mark = &state->marks.items[i - 1];

        if (mark->membership.invariant == membership.invariant && es_is_observable(mark->place) &&
            !es_state_has_changed(run->arena, state, mark->place))
            *mark = state->marks.items[--state->marks.count];
    }
    uint32_t pending = pending_fields(state, membership.invariant);
    note_progress(run, state, membership.invariant, field, at);
    if ((pending | field) == all && all != field)
        complete(run, state, membership.invariant);
    else if (!(pending & field) && !es_patterns_match(&rule->inferred, place->b->slot->name)) /* a cache only follows */
        ES_PUSH(run->arena, &state->marks, (es_mark){membership, place, at.trace});
}

/* A dirty flag is cleared before its work when nothing that can throw has run since it was read. */
static void note_flag(es_run *run, es_state *state, const es_term *place, es_membership membership,
                      const es_term *value, const es_storing *how)
{
    if (!es_is_constant(value, 0))
        complete(run, state, membership.invariant);
    else if (how->is_literal && !pending_fields(state, membership.invariant) &&
             run->throw_points == run->throw_points_at_flag)
        ES_PUSH(run->arena, &state->marks, (es_mark){membership, place, how->at.trace});
}

void es_invariants_note_read(es_run *run, const es_term *place)
{
    const es_slot *slot = place->kind == ES_PART && !es_is_index(place->b) ? place->b->slot : NULL;

    for (uint32_t i = 0; slot && i < slot->membership_count; i++)
        if (run->analysis->rules->invariants.items[slot->memberships[i].invariant].dirty)
            run->throw_points_at_flag = run->throw_points;
}

void es_invariants_note_write(es_run *run, es_state *state, const es_term *place, const es_term *value,
                              const es_storing *how)
{
    /* An unknown callee that is handed the very field is taken to fill it. */
    if (how->is_guessed && place->kind == ES_PART && place->b->kind == ES_ANY)
        place = place->a;
    if (!run->analysis->rules->invariants.count || place->flags & ES_HIDDEN || (how->is_guessed && !es_is_exact(place)))
        return;
    for (const es_term *written = place; place->kind == ES_PART && (place == written || !how->is_guessed);
         place = place->a) {
        const es_slot *slot = es_is_index(place->b) ? NULL : place->b->slot;

        for (uint32_t i = 0; slot && i < slot->membership_count; i++) {
            if (run->analysis->rules->invariants.items[slot->memberships[i].invariant].dirty)
                note_flag(run, state, place, slot->memberships[i], value, how);
            else if (!how->is_guessed || !slot->is_object)
                note_field(run, state, place, slot->memberships[i], how->at);
            if (!how->is_by_callee && !how->is_guessed && !(place->flags & ES_OWN))
                es_run_notice(run, (es_notice){.kind = ES_NOTICE_WRITE,
                                               .trace = how->at.trace,
                                               .subject = slot->name,
                                               .invariant = slot->memberships[i].invariant});
        }
    }
}

void es_invariants_note_attempt(es_run *run, es_state *state, const es_term *place, es_point at)
{
    for (; place->kind == ES_PART && state->marks.count; place = place->a) {
        const es_slot *slot = es_is_index(place->b) ? NULL : place->b->slot;

        for (uint32_t i = 0; slot && i < slot->membership_count; i++) {
            uint32_t pending = pending_fields(state, slot->memberships[i].invariant);

            if (pending && !(pending & 1U << slot->memberships[i].field))
                note_field(run, state, place, slot->memberships[i], at);
        }
    }
}

void es_invariants_return(es_run *run, es_state *state)
{
    for (uint32_t i = 0; i < state->marks.count && !state->swallowed;) {
        bool is_judged_here = es_invariant_unfinished(run, state, &state->marks.items[i]) != NULL;

        if (is_judged_here)
            complete(run, state, state->marks.items[i].membership.invariant);
        i = is_judged_here ? 0 : i + 1;
    }
}

const es_step_progress *es_invariant_unfinished(const es_run *run, const es_state *state, const es_mark *mark)
{
    uint32_t invariant = mark->membership.invariant;

    ES_EACH(progress, &run->progress)
        if (progress->trace == mark->trace && progress->invariant == invariant &&
            (progress->is_restored || progress->fields & ~pending_fields(state, invariant)))
            return progress;
    return NULL;
}
