/* Turns summaries into the read-only views of inspect.h. */
#include "analysis/query/describe.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"

/* Last, since it declares some of their functions again. */
#include "analysis/inspect/summaries.h"

static es_observations *list_for(es_summary_view *view, es_notice_kind kind)
{
    switch (kind) {
    case ES_NOTICE_STOPPED:
        return &view->noexcept_escapes;
    case ES_NOTICE_UNWINDING:
        return &view->unwinding_throws;
    case ES_NOTICE_BOUNDARY:
        return &view->boundary_escapes;
    case ES_NOTICE_JOINABLE:
        return &view->joinable_threads;
    case ES_NOTICE_WRITE:
        return &view->invariant_writes;
    case ES_NOTICE_STEP_FAILED:
        return &view->failed_steps;
    case ES_NOTICE_LATE_CONTRACT:
        break;
    }
    return &view->late_contracts;
}

static int parameter_behind(const es_term *place)
{
    while (place && (place->kind == ES_PART || place->kind == ES_POINTEE || place->kind == ES_INITIAL))
        place = place->a;
    return place && place->kind == ES_ARGUMENT && place->n >= 0 ? (int)place->n : -1;
}

const es_summary_view *es_summary_view_of(es_arena *arena, const es_summary *summary)
{
    const es_verdict *verdict = &summary->verdict;
    es_summary_view *view = ES_NEW(arena, es_summary_view);

    *view = (es_summary_view){.thrown = verdict->thrown,
                              .defects = verdict->defects,
                              .change = {.exists = verdict->exposed.place != NULL,
                                         .is_certain = verdict->is_certain,
                                         .can_check_first = verdict->can_check_first,
                                         .parameter = parameter_behind(verdict->exposed.place),
                                         .write = verdict->exposed.history.trace,
                                         .thrown = verdict->exposed.thrown},
                              .assumptions = summary->assumptions,
                              .path_assumptions = verdict->assumptions,
                              .callees = {.items = summary->callees.items, .count = summary->callees.count}};
    ES_EACH(notice, &summary->notices) {
        es_observations *list = list_for(view, notice->kind);

        ES_PUSH(arena, list, (es_observation){notice->trace, notice->subject, notice->thrown, notice->invariant});
    }
    return view;
}

const es_summary_view *es_view_summary(es_analysis *analysis, es_arena *arena, const es_function *body)
{
    return es_summary_view_of(arena, es_summary_without_outcomes(analysis, body));
}

void es_inspect_release(es_analysis *analysis)
{
    es_summaries_evict(analysis);
}

bool es_inspect_change_is_proved(es_analysis *analysis, es_arena *scratch, const es_function *body)
{
    const es_summary *summary = es_summary_for(analysis, body, NULL);
    const es_term *place = summary->verdict.exposed.place;

    if (!place || !summary->verdict.is_certain || !es_is_exact(place))
        return false;
    ES_EACH(outcome, &summary->throws)
        if (!outcome->state->may_be_infeasible && es_state_has_changed(scratch, outcome->state, place))
            return true;
    return false;
}

/* A merged write may stand for a coarsened change, so it counts only for the place that the verdict has picked. Behind
 * a pointer whose value was lost, there may be an object that the caller never had. */
static bool is_proved(const es_state *state, const es_effect_on *effect, const es_term *exposed)
{
    const es_term *place = effect->change.place;
    const es_write *write = &effect->history;

    return es_is_exact(place) && !(es_root(place)->flags & ES_HAS_SYMBOL) && es_is_observable(place) &&
           place != es_resource_records() && write->trace && !write->is_guessed && !write->is_raw && !write->undo &&
           (!write->is_merged || place == exposed) && !es_change_is_void(state, effect->change);
}

/* Only a call changes the outside world. */
static bool is_coarsened(es_analysis *analysis, const es_effect_on *effect)
{
    return effect->change.place == es_world() && !es_callee_at(analysis, es_trace_end(effect->history.trace));
}

es_proved_changes es_inspect_proved_changes(es_analysis *analysis, es_arena *arena, const es_function *body)
{
    const es_summary *summary = es_summary_for(analysis, body, NULL);
    es_proved_changes changes = {0};

    ES_EACH(outcome, &summary->throws)
        ES_EACH(effect, &outcome->effects)
            if (!outcome->state->may_be_infeasible &&
                is_proved(outcome->state, effect, summary->verdict.exposed.place) && !is_coarsened(analysis, effect))
                ES_PUSH(arena, &changes,
                        (es_proved_change){es_describe_place_in(analysis, body, effect->change.place),
                                           parameter_behind(effect->change.place), effect->history.trace,
                                           outcome->state->thrown});
    return changes;
}

es_thrown_list es_inspect_explicit_throws(es_analysis *analysis, es_arena *arena, const es_function *function)
{
    es_thrown_list list = {0};

    ES_EACH(body, &es_symbol_by_key(analysis, function->key)->bodies)
        ES_EACH(outcome, &es_summary_for(analysis, body->function, NULL)->throws)
            ES_EACH(thrown, &outcome->state->thrown)
                if (thrown->cause == ES_CAUSE_THROW)
                    es_thrown_add(arena, &list, *thrown);
    return list;
}
