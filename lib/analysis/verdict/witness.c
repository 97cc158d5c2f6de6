/* Finds leaks and unfinished updates, and runs the searches for the other kinds of defect. A false None blocks a
 * commit, so each kind requires exact values on a path that is known to be feasible. */
#include "analysis/verdict/witness.h"

#include "analysis/exec/handles.h"
#include "analysis/exec/invariant.h"
#include "analysis/query/inferred.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/evidence.h"
#include "analysis/verdict/search.h"

/* The exception that shows best that a defect matters: an ordinary one, if any is known. One that stands for running
 * out of memory comes back with that as its cause, whoever throws it. */
static es_thrown surest(const es_analysis *analysis, const es_thrown_list *list)
{
    static const int rank[] = {[ES_CAUSE_THROW] = 0,
                               [ES_CAUSE_LIBRARY] = 1,
                               [ES_CAUSE_CURRENT] = 2,
                               [ES_CAUSE_ALLOCATION] = 3,
                               [ES_CAUSE_GUESS] = 4};
    es_thrown best = {0};

    ES_EACH(each, list) {
        es_thrown thrown = *each;

        if (es_is_out_of_memory(analysis, each))
            thrown.cause = ES_CAUSE_ALLOCATION;
        if (each->is_doubtful)
            thrown.cause = ES_CAUSE_GUESS;
        if (each == list->items || rank[thrown.cause] < rank[best.cause])
            best = thrown;
    }
    return best;
}

/* Whether one call does the damage or else what is said to be skipped, and has returned by the time of the throw. What
 * it has left is then what it leaves without an exception too. */
static bool is_left_by_returned_call(const es_defect *defect)
{
    const es_trace *cause = defect->cause;
    const es_trace *skipped = defect->skipped;
    const es_trace *thrown = defect->thrown.trace;

    return cause && skipped && thrown && cause->inner && skipped->inner && cause->function == skipped->function &&
           cause->site == skipped->site && thrown->function == cause->function && thrown->site != cause->site &&
           defect->kind == ES_DEFECT_UNUSABLE;
}

void es_search_report(es_search *s, es_defect defect, es_name subject)
{
    /* Skip a defect that a callee has reported already. */
    ES_EACH(known, &s->found)
        if (known->kind == defect.kind && known->holder != s->run->function && defect.kind != ES_DEFECT_LEAK &&
            (defect.kind == ES_DEFECT_OUT_OF_SYNC ? known->invariant == defect.invariant
                                                  : known->place == defect.place || defect.kind == ES_DEFECT_DANGLING ||
                                                        defect.kind == ES_DEFECT_UNUSABLE))
            return;
    defect.holder = s->run->function;
    es_invariants_add_grounds(s->run->analysis, &defect);
    es_handles_add_grounds(s->run->analysis, &defect);
    defect.subject = subject;
    defect.key = es_intern_printf("%s: %s", es_defect_name(defect.kind), subject);
    defect.is_swallowed = !s->state->thrown.count;
    defect.thrown = defect.is_swallowed ? *s->state->swallowed : surest(s->run->analysis, &s->state->thrown);
    if (!is_left_by_returned_call(&defect))
        es_defects_add(s->run->arena, &s->found, defect);
}

static void keep_inherited(es_search *s)
{
    ES_EACH(defect, &s->state->defects) {
        const es_term *place = defect->place;

        /* What has leaked stays so, whichever exception leaves and whatever paths have been merged since. */
        if (!place && s->state->thrown.count) {
            es_defect leak = *defect;

            leak.is_swallowed = false;
            es_defects_add(s->run->arena, &s->found, leak);
            continue;
        }
        if (defect->is_swallowed == (s->state->thrown.count > 0) || s->state->may_be_infeasible ||
            (place && !es_is_observable(place)))
            continue;
        bool remains = !place || (defect->kind == ES_DEFECT_DANGLING || defect->kind == ES_DEFECT_UNUSABLE
                                      ? es_peek(s->state, place) == defect->value
                                      : es_state_has_changed(s->run->arena, s->state, place));
        const es_write *write = place ? es_state_history(s->state, place) : NULL;
        if (remains && !(write && write->undo) && !(place && !es_is_object_life(place) && es_is_freed(s->state, place)))
            es_defects_add(s->run->arena, &s->found, *defect);
    }
}

/* ---- leak ---- */

/* A block that the normal path always drops and never frees is leaked on purpose. */
static bool is_never_freed(const es_search *s, const es_term *root)
{
    bool is_dropped = false;

    ES_EACH(returned, s->witnessing->returns) {
        const es_cell *cell = (*returned)->swallowed ? NULL : es_state_find(*returned, root);

        if (cell && !cell->is_lost)
            return false;
        is_dropped |= cell != NULL;
    }
    ES_EACH(freed, &s->run->freed)
        if ((*freed)->n == root->n && s->state->thrown.count)
            return false;
    return is_dropped;
}

static void find_leaks(es_search *s)
{
    ES_EACH(cell, &s->state->cells)
        if (cell->is_lost && !cell->is_maybe_held && cell->origin && !is_never_freed(s, cell->root))
            es_search_report(s,
                             (es_defect){.kind = ES_DEFECT_LEAK,
                                         .cause = cell->origin,
                                         .reason = es_intern_printf(
                                             "%s is never released: no owner holds it when the exception is thrown",
                                             cell->resource)},
                             cell->resource);
}

/* ---- out-of-sync ---- */

/* A function that others can call, and that has returned, has kept an inferred relation in its own way. */
static bool is_through_interface(const es_trace *trace)
{
    for (trace = trace->inner; trace; trace = trace->inner)
        if (trace->function->definition && !trace->function->is_hidden)
            return true;
    return false;
}

static void find_out_of_sync(es_search *s)
{
    ES_EACH(update, &s->state->open_updates) {
        const es_step_progress *progress = es_invariant_unfinished(s->run, s->state, update);
        const es_invariant_rule *rule = es_invariant_at(s->run->analysis, update->membership.invariant);
        const es_kept_relation *relation = es_relation_at(s->run->analysis, update->membership.invariant);

        /* Indexes past the fields are the rule's `calls`. Such a call, made before any field is written, breaks
         * nothing. */
        if (!(progress || rule->dirty) || update->membership.field >= rule->fields.count ||
            !es_is_observable(update->place) || (relation && is_through_interface(update->trace)) ||
            (!rule->dirty && !es_state_has_changed(s->run->arena, s->state, update->place)))
            continue;
        es_name name = es_describe_place(s->run, update->place);
        es_name what = rule->dirty ? es_intern_printf("%s has been cleared, and its work has not finished", name)
                                   : es_intern_printf("%s has been written, and `%s` has not finished", name,
                                                      es_trace_site(progress->next)->text);
        es_search_report(
            s,
            (es_defect){.kind = ES_DEFECT_OUT_OF_SYNC,
                        .place = update->place,
                        .invariant = update->membership.invariant,
                        .cause = update->trace,
                        .skipped = progress ? progress->next : NULL,
                        .grounds = relation ? es_cite(s->run->analysis, relation->relied_on) : NULL,
                        .grounds_note =
                            relation ? es_intern("relies on the two members, which every other function keeps in step")
                                     : NULL,
                        .reason = es_intern_printf("the invariant \"%s\" is broken: %s", rule->name, what)},
            es_intern(rule->name));
    }
}

es_defects es_find_defects(es_witnessing *witnessing, const es_state *state, const es_changes *changes)
{
    es_search s = {.witnessing = witnessing, .run = witnessing->run, .state = state, .changes = changes};

    keep_inherited(&s);
    if (state->may_be_infeasible)
        return s.found;
    es_find_dangling(&s);
    find_leaks(&s);
    es_find_disowned(&s);
    es_find_lost_references(&s);
    es_find_miscounts(&s);
    es_find_unbalanced(&s);
    es_find_misled_destructor(&s);
    es_find_misdescribed(&s);
    find_out_of_sync(&s);
    es_find_violations(&s);
    return s.found;
}
