/* Finds unbalanced changes: an exception skips an undo that the normal path, or the destructor, performs. */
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

void es_find_unbalanced(es_search *s)
{
    ES_EACH(change, s->changes) {
        const es_write *write = es_state_history(s->state, change->place);

        if (!write || write->is_guessed || write->is_lowered || !es_is_exact(change->place) ||
            es_is_object_life(change->place))
            continue;
        const es_trace *undo = usual_undo(s->witnessing->returns, write);
        bool is_by_destructor = !undo && s->run->function->kind == ES_FUNCTION_CONSTRUCTOR && s->state->thrown.count;
        if (is_by_destructor && (undo = usual_undo(after_destruction(s->witnessing), write)))
            undo = undo->inner ? undo->inner : undo;
        if (!undo || is_within_one_call(write->trace, undo) || is_recovered_from(s->witnessing->returns, *change))
            continue;
        es_name name = es_describe_place(s->run, change->place);
        es_search_report(
            s,
            (es_defect){.kind = ES_DEFECT_UNBALANCED,
                        .place = change->place,
                        .cause = write->trace,
                        .skipped = undo,
                        .reason = es_intern_printf(
                            "%s is left as `%s` made it: the exception skips %s`%s`", name, es_trace_site(write->trace)->text,
                            is_by_destructor ? "the destructor's " : "", es_trace_site(undo)->text)},
            name);
    }
}
