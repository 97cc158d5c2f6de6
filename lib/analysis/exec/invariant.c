/* Opens and completes updates of declared invariants, and records how far the normal path takes them. */
#include "analysis/exec/invariant.h"

#include "analysis/query/inferred.h"

static uint32_t pending_fields(const es_state *state, uint32_t invariant)
{
    uint32_t fields = 0;

    ES_EACH(update, &state->open_updates)
        if (update->membership.invariant == invariant)
            fields |= 1U << update->membership.field;
    return fields;
}

/* On the normal path, the open updates of `invariant` are followed by a write of `fields`, or by its restoration. */
static void note_progress(es_run *run, const es_state *state, uint32_t invariant, uint32_t fields, es_point at)
{
    if (state->thrown.count || state->handler)
        return;
    ES_EACH(update, &state->open_updates) {
        es_step_progress *found = NULL;

        if (update->membership.invariant != invariant || fields == 1U << update->membership.field)
            continue;
        ES_EACH(progress, &run->progress)
            if (progress->trace == update->trace && progress->invariant == invariant)
                found = progress;
        if (!found) {
            ES_PUSH(run->arena, &run->progress, (es_step_progress){update->trace, invariant, 0, false, at.trace});
            found = &run->progress.items[run->progress.count - 1];
        }
        found->fields |= fields;
        found->is_restored |= !fields;
    }
}

static void complete(es_run *run, es_state *state, uint32_t invariant)
{
    es_defects defects = {0};

    ES_KEEP_IF(update, &state->open_updates, update->membership.invariant != invariant);
    ES_EACH(defect, &state->defects)
        if (defect->kind != ES_DEFECT_OUT_OF_SYNC || defect->invariant != invariant)
            ES_PUSH(run->arena, &defects, *defect);
    state->defects = defects;
    es_state_add_restored(run->arena, state, invariant);
}

void es_invariant_restore(es_run *run, es_state *state, uint32_t invariant, es_point at)
{
    note_progress(run, state, invariant, 0, at);
    complete(run, state, invariant);
}

/* An invariant names fields and no objects, since it may span several, as the links of a list do. */
static void note_other_object(es_run *run, es_state *state, const es_term *place, uint32_t invariant, es_point at)
{
    ES_EACH(update, &state->open_updates)
        if (update->membership.invariant == invariant && update->place->b != place->b && place->b->slot->owner &&
            update->place->b->slot->owner == place->b->slot->owner && update->place->a != place->a &&
            es_is_observable(update->place) && es_is_exact(update->place) && es_is_exact(place))
            es_assumptions_add(run->arena, &state->assumptions,
                               (es_assumption){.kind = ES_ASSUMPTION_ONE_UPDATE, place->b->slot->name, at.trace, NULL});
}

static void note_field(es_run *run, es_state *state, const es_term *place, es_membership membership, es_point at)
{
    const es_invariant_rule *rule = es_invariant_at(run->analysis, membership.invariant);
    uint32_t all = (uint32_t)(((uint64_t)1 << (rule->fields.count + rule->calls.count)) - 1);
    uint32_t field = 1U << membership.field;

    /* An update that was rolled back has not begun. */
    for (uint32_t i = state->open_updates.count; i > 0; i--) {
        es_open_update *update = &state->open_updates.items[i - 1];

        if (update->membership.invariant == membership.invariant && es_is_observable(update->place) &&
            !es_state_has_changed(run->arena, state, update->place))
            *update = state->open_updates.items[--state->open_updates.count];
    }
    uint32_t pending = pending_fields(state, membership.invariant);
    note_progress(run, state, membership.invariant, field, at);
    /* An inferred field only follows the others, so writing it opens no update. */
    if ((pending | field) == all && all != field) {
        if (!es_relation_at(run->analysis, membership.invariant))
            note_other_object(run, state, place, membership.invariant, at);
        complete(run, state, membership.invariant);
    } else if (!(pending & field) && !es_patterns_match(&rule->inferred, place->b->slot->name)) {
        ES_PUSH(run->arena, &state->open_updates, (es_open_update){membership, place, at.trace});
    }
}

/* Clearing a dirty flag opens an update if nothing that can throw has run since the flag was read, because the work
 * that it guards is then still to come. */
static void note_flag(es_run *run, es_state *state, const es_term *place, es_membership membership,
                      const es_term *value, const es_storing *how)
{
    if (!es_is_constant(value, 0))
        complete(run, state, membership.invariant);
    else if (how->is_literal && !pending_fields(state, membership.invariant) &&
             run->throw_points == run->throw_points_at_flag)
        ES_PUSH(run->arena, &state->open_updates, (es_open_update){membership, place, how->at.trace});
}

/* The write that begins one of a guard's stretches opens an update. Any other says afresh whether the work is due. */
static void note_guard(es_run *run, es_state *state, const es_term *place, es_membership membership, es_point at)
{
    const es_stretch *stretch =
        es_stretch_from(run->analysis, &es_guard_at(run->analysis, membership.invariant)->stretches, at.trace);

    if (!stretch) {
        complete(run, state, membership.invariant);
        return;
    }
    if (!pending_fields(state, membership.invariant))
        ES_PUSH(run->arena, &state->open_updates, (es_open_update){membership, place, at.trace});
    ES_EACH(progress, &run->progress)
        if (progress->trace == at.trace && progress->invariant == membership.invariant)
            return;
    ES_PUSH(run->arena, &run->progress,
            (es_step_progress){at.trace, membership.invariant, 0, true,
                               es_trace_make(run->analysis, stretch->body, stretch->end, NULL)});
}

void es_invariants_note_read(es_run *run, const es_term *place)
{
    const es_slot *slot = place->kind == ES_PART && !es_is_index(place->b) ? place->b->slot : NULL;

    for (uint32_t i = 0; slot && i < slot->membership_count; i++)
        if (es_invariant_at(run->analysis, slot->memberships[i].invariant)->dirty)
            run->throw_points_at_flag = run->throw_points;
}

/* Whether a write to `written` is one to all of the member `field`: to its content, or to the one member of an adaptor.
 */
static bool is_whole_of(const es_term *written, const es_term *field)
{
    for (; written != field; written = written->a)
        if (es_is_index(written->b) || es_is_ghost(written->b))
            return false;
    return true;
}

void es_invariants_note_write(es_run *run, es_state *state, const es_term *place, const es_term *value,
                              const es_storing *how)
{
    /* An unknown callee that is passed the field itself is taken to write all of it. */
    if (how->is_guessed && place->kind == ES_PART && place->b->kind == ES_ANY)
        place = place->a;
    if (place->flags & ES_HIDDEN || (how->is_guessed && !es_is_exact(place)))
        return;
    for (const es_term *written = place; place->kind == ES_PART && (place == written || !how->is_guessed);
         place = place->a) {
        if (es_is_index(place->b))
            continue;
        const es_slot *slot = place->b->slot;

        for (uint32_t i = 0; i < slot->membership_count; i++) {
            if (es_guard_at(run->analysis, slot->memberships[i].invariant)) {
                if (is_whole_of(written, place))
                    note_guard(run, state, place, slot->memberships[i], how->at);
                continue;
            }
            /* An inferred relation is about which elements there are, and not about their values. */
            if (es_relation_at(run->analysis, slot->memberships[i].invariant)) {
                if (!how->is_guessed && es_is_exact(written) && is_whole_of(written, place))
                    note_field(run, state, place, slot->memberships[i], how->at);
                continue;
            }
            if (es_invariant_at(run->analysis, slot->memberships[i].invariant)->dirty)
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
    for (; place->kind == ES_PART && state->open_updates.count; place = place->a) {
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
    for (uint32_t i = 0; i < state->open_updates.count && !state->swallowed;) {
        bool is_judged_here = es_invariant_unfinished(run, state, &state->open_updates.items[i]) != NULL;

        if (is_judged_here)
            complete(run, state, state->open_updates.items[i].membership.invariant);
        i = is_judged_here ? 0 : i + 1;
    }
}

const es_step_progress *es_invariant_unfinished(const es_run *run, const es_state *state, const es_open_update *update)
{
    uint32_t invariant = update->membership.invariant;
    const es_guard_member *guard = es_guard_at(run->analysis, invariant);

    if (guard && !es_stretch_is_cut(es_stretch_from(run->analysis, &guard->stretches, update->trace), &state->thrown))
        return NULL;
    ES_EACH(progress, &run->progress)
        if (progress->trace == update->trace && progress->invariant == invariant &&
            (progress->is_restored || progress->fields & ~pending_fields(state, invariant)))
            return progress;
    return NULL;
}

void es_invariants_add_grounds(es_analysis *analysis, es_defect *defect)
{
    const es_guard_member *guard =
        defect->kind == ES_DEFECT_OUT_OF_SYNC ? es_guard_at(analysis, defect->invariant) : NULL;
    const es_stretch *stretch = guard ? es_stretch_from(analysis, &guard->stretches, defect->cause) : NULL;

    if (!stretch)
        return;
    defect->grounds = es_trace_make(analysis, stretch->body, stretch->start, NULL);
    defect->grounds_note = es_intern("writes what the function tests first, so its next call skips the work");
}
