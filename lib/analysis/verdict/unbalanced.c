/* Finds unbalanced changes: an exception skips an undo that the normal path, or the destructor, performs. */
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/search.h"
#include "base/limits.h"

static const es_states *after_destruction(es_witnessing *witnessing)
{
    for (uint32_t i = 0;
         !witnessing->knows_destroyed && i < witnessing->returns->count && i < ES_MOST_DESTROYED_OUTCOMES; i++) {
        es_states after = es_after_destructor(witnessing->run, witnessing->returns->items[i]);

        ES_EACH(state, &after)
            ES_PUSH(witnessing->run->arena, &witnessing->destroyed, *state);
    }
    witnessing->knows_destroyed = true;
    return &witnessing->destroyed;
}

/* The undo of `write` if every normal path that makes the write undoes it; else NULL. */
static const es_trace *usual_undo(const es_states *returns, const es_write *write)
{
    const es_trace *same = NULL;
    const es_trace *alike = NULL;
    bool is_always_undone = true;

    ES_EACH(returned, returns) {
        const es_write *theirs = (*returned)->swallowed ? NULL : es_state_history(*returned, write->place);

        if (!theirs)
            continue;
        if (write->place->b && write->place->b->kind == ES_SLOT && write->place->b->slot->pair) {
            /* For a declared pair, one normal path that releases is enough to require the release. */
            if (theirs->undo && !write->place->b->slot->pair->lends)
                return theirs->undo;
            continue;
        }
        if ((theirs->trace == write->trace || theirs->is_merged) && !theirs->undo)
            return NULL;
        is_always_undone &= theirs->undo != NULL;
        if (theirs->trace == write->trace)
            same = theirs->undo;
        else if ((theirs->is_relative && write->is_relative) || (theirs->is_raised && write->is_raised))
            alike = theirs->undo;
    }
    return same ? same : is_always_undone ? alike : NULL;
}

/* Whether the function tests for the value on entry and then resets it. It is left there on purpose, as a mark of an
 * unfinished call. */
static bool is_recovered_from(const es_states *returns, es_change change)
{
    for (uint32_t i = 0; change.value->kind == ES_CONSTANT && i < returns->count; i++) {
        const es_state *returned = returns->items[i];
        const es_term *end = es_peek(returned, change.place);
        const es_term *entry = es_initial(change.place);

        if (end->kind == ES_CONSTANT && end != change.value &&
            es_is_not_zero(&returned->constraints, es_subtract(entry, end)) &&
            !es_is_not_zero(&returned->constraints, es_subtract(entry, change.value)))
            return true;
    }
    return false;
}

/* A callee that does both has been judged on all of its paths. If it has no defect, the undo is a coincidence. */
static bool is_within_one_call(const es_trace *write, const es_trace *undo)
{
    return write->function == undo->function && write->site == undo->site && write->inner && undo->inner &&
           write->inner->function == undo->inner->function && write->inner->function->definition;
}

static void report(es_search *s, const es_write *write, const es_trace *undo, bool is_by_destructor)
{
    es_name name = es_describe_place(s->run, write->place);

    es_search_report(
        s,
        (es_defect){.kind = ES_DEFECT_UNBALANCED,
                    .place = write->place,
                    .cause = write->trace,
                    .skipped = undo,
                    .reason = es_intern_printf("%s is left as `%s` made it: the exception skips %s`%s`", name,
                                               es_trace_site(write->trace)->text,
                                               is_by_destructor ? "the destructor's " : "", es_trace_site(undo)->text)},
        name);
}

/* ---- Inferred brackets ---- */

static bool counts_bracket(const es_term *place)
{
    return place->b && place->b->kind == ES_SLOT && place->b->slot->pair && !place->b->slot->pair->acquire;
}

/* A handler, or a destructor that undoes what the opening call wrote, may close the bracket in a way of its own. */
static bool may_be_closed_otherwise(const es_search *s, const es_stretch *stretch)
{
    ES_EACH(block, &stretch->body->blocks)
        if (block->exit.kind == ES_EXIT_CATCH)
            return true;
    ES_EACH(write, &s->state->writes) {
        const es_function *undoer = write->undo && es_stretch_starts_at(stretch, write->trace)
                                        ? es_callee_at(s->run->analysis, write->undo)
                                        : NULL;

        if (undoer && undoer->kind == ES_FUNCTION_DESTRUCTOR)
            return true;
    }
    return false;
}

static bool is_reported(const es_search *s, const es_stretch *stretch)
{
    ES_EACH(defect, &s->found)
        if (defect->kind == ES_DEFECT_UNBALANCED && es_stretch_starts_at(stretch, defect->cause))
            return true;
    return false;
}

/* A joined state may also carry exceptions from outside the stretch, which must not be named as the cause. */
static void report_within(es_search *s, const es_write *write, const es_stretch *stretch)
{
    const es_state *joined = s->state;
    es_state narrowed = *joined;

    narrowed.thrown = (es_thrown_list){0};
    ES_EACH(thrown, &joined->thrown)
        if (es_stretch_holds(stretch, thrown->trace))
            ES_PUSH(s->run->arena, &narrowed.thrown, *thrown);
    s->state = &narrowed;
    report(s, write, es_trace_make(s->run->analysis, stretch->body, stretch->end, NULL), false);
    s->state = joined;
}

static void find_open_bracket(es_search *s, const es_write *write)
{
    es_analysis *analysis = s->run->analysis;
    const es_function *callee = write->trace->inner ? NULL : es_callee_at(analysis, write->trace);
    const es_bracket_side *side = callee ? es_rules_matching(analysis, callee)->side : NULL;
    const es_stretch *stretch = side ? es_stretch_from(analysis, &side->bracket->stretches, write->trace) : NULL;
    const es_term *open = es_subtract(es_peek(s->state, write->place), es_initial(write->place));
    es_range range = es_range_of(&s->state->constraints, open);

    if (stretch && (range.low > 0 || range.high < 0) && es_stretch_is_cut(stretch, &s->state->thrown) &&
        !may_be_closed_otherwise(s, stretch) && !is_reported(s, stretch))
        report_within(s, write, stretch);
}

/* ---- The search ---- */

static void find_skipped_undo(es_search *s, const es_write *write)
{
    const es_trace *undo = usual_undo(s->witnessing->returns, write);
    bool is_by_destructor = !undo && s->run->function->kind == ES_FUNCTION_CONSTRUCTOR && s->state->thrown.count;

    if (is_by_destructor && (undo = usual_undo(after_destruction(s->witnessing), write)))
        undo = undo->inner ? undo->inner : undo;
    if (undo && !is_within_one_call(write->trace, undo) &&
        !is_recovered_from(s->witnessing->returns, (es_change){write->place, es_peek(s->state, write->place)}))
        report(s, write, undo, is_by_destructor);
}

/* The write that made a change, if it is known well enough to prove a defect; else NULL. */
static const es_write *sure_write(const es_search *s, const es_term *place)
{
    const es_write *write = es_state_history(s->state, place);

    return !write || write->is_guessed || write->is_lowered || !es_is_exact(place) || es_is_object_life(place) ? NULL
                                                                                                               : write;
}

void es_find_unbalanced(es_search *s)
{
    ES_EACH(change, s->changes) {
        const es_write *write = counts_bracket(change->place) ? NULL : sure_write(s, change->place);

        if (write)
            find_skipped_undo(s, write);
    }
    /* Brackets come last, because a member that the opening call has changed says more. */
    ES_EACH(change, s->changes) {
        const es_write *write = counts_bracket(change->place) ? sure_write(s, change->place) : NULL;

        if (write)
            find_open_bracket(s, write);
    }
}
