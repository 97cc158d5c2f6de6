/* Finds what a call runs: a model, one or more bodies, or an unknown function. */
#include "analysis/exec/call.h"

#include "analysis/exec/handles.h"
#include "analysis/exec/invariant.h"
#include "analysis/exec/object_class.h"
#include "analysis/exec/transfer.h"
#include "analysis/exec/unknown.h"
#include "analysis/query/dispatcher.h"
#include "analysis/query/policy.h"
#include "analysis/state/coarsen.h"
#include "base/limits.h"

es_disjunct_limits es_run_limits(const es_run *run)
{
    if (run->follows_ranges && run->work < ES_REDUCED_BODY_WORK)
        return (es_disjunct_limits){ES_DISJUNCTS_RANGES};
    if (run->is_refining)
        return (es_disjunct_limits){ES_DISJUNCTS_REFINING};
    if (run->work < ES_PRECISE_BODY_WORK)
        return (es_disjunct_limits){ES_DISJUNCTS_PRECISE};
    return run->work < ES_REDUCED_BODY_WORK ? (es_disjunct_limits){ES_DISJUNCTS_REDUCED}
                                            : (es_disjunct_limits){ES_DISJUNCTS_MINIMAL};
}

void es_exit_return(es_run *run, es_exits *out, es_state *state, const es_term *value)
{
    state->value = value;
    es_states_add(run->arena, &out->returned, state, es_run_limits(run));
}

void es_exit_throw_one_of(es_run *run, es_exits *out, es_state *state, const es_thrown *thrown, uint32_t count)
{
    state->value = NULL;
    state->thrown = (es_thrown_list){0};
    for (uint32_t i = 0; i < count; i++)
        es_thrown_add(run->arena, &state->thrown, thrown[i]);
    if (state->may_be_infeasible)
        es_thrown_doubt(run->arena, &state->thrown);
    es_states_add(run->arena, &out->thrown, state, es_run_limits(run));
}

void es_exit_throw(es_run *run, es_exits *out, es_state *state, es_thrown thrown)
{
    es_exit_throw_one_of(run, out, state, &thrown, 1);
}

void es_exits_take(es_run *run, es_exits *into, const es_exits *from)
{
    ES_EACH(state, &from->returned)
        es_states_add(run->arena, &into->returned, *state, es_run_limits(run));
    ES_EACH(state, &from->thrown)
        es_states_add(run->arena, &into->thrown, *state, es_run_limits(run));
}

es_thrown es_allocation_failure(es_point at)
{
    return (es_thrown){.cause = ES_CAUSE_ALLOCATION, .name = es_intern("std::bad_alloc"), .trace = at.trace};
}

void es_rethrow(es_run *run, es_state *state, es_point at, es_exits *out)
{
    if (!state->handler) {
        es_exit_throw(run, out, state, (es_thrown){.cause = ES_CAUSE_CURRENT, .trace = at.trace});
        return;
    }
    state->thrown = state->handler->thrown;
    es_states_add(run->arena, &out->thrown, state, es_run_limits(run));
}

const es_term *es_uncaught(const es_state *state)
{
    return es_add(es_leaf(ES_UNCAUGHT, 0), es_constant(state->thrown.count > 0));
}

const es_term *es_current_is(es_name type)
{
    return es_term_make((es_term){.kind = ES_HAS,
                                  .a = es_leaf(ES_CURRENT, 0),
                                  .b = es_named(ES_TYPE_TAG, type, 0),
                                  .flags = ES_BOOLEAN | ES_HAS_ENTRY});
}

const es_type *es_argument_type(const es_run *run, const es_invocation *call, uint32_t index)
{
    uint32_t declared = call->callee->parameters.count;

    if (index < declared)
        return es_type_of(run->analysis, call->callee->parameters.items[index].type);
    return call->variadic_types ? es_type_of(run->analysis, call->variadic_types[index - declared]) : NULL;
}

static void invoke_direct(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    const es_symbol *symbol = es_symbol_by_key(run->analysis, call->callee->key);
    const es_model *model = es_rules_matching(run->analysis, call->callee)->model;

    if (model && run->depth < ES_DEEPEST_MODEL) {
        run->depth++;
        run->analysis->engine->run_model(run, state, model, call, out);
        run->depth--;
        /* A promise refuses only when it has been kept already. */
        if (es_class_is(run->analysis, es_type_of(run->analysis, call->callee->owner), ES_CLASS_PROMISE))
            ES_EACH(thrown, &out->thrown)
                es_invariants_note_attempt(run, *thrown, es_deref(call->arguments[0]), call->at);
        if (es_model_has(model, ES_VERB_INSERT) || es_model_has(model, ES_VERB_ERASE))
            ES_EACH(returned, &out->returned)
                es_invariants_note_attempt(run, *returned, es_deref(call->arguments[0]), call->at);
    } else if (symbol && symbol->bodies.count && call->count >= call->callee->parameters.count) {
        for (uint32_t i = 0; i < symbol->bodies.count; i++)
            es_apply(run, i + 1 < symbol->bodies.count ? es_state_copy(run->arena, state) : state,
                     symbol->bodies.items[i].function, call, out);
    } else if (call->callee->is_extern_c) {
        es_invoke_c(run, state, call, out);
    } else {
        es_invoke_unknown(run, state, call, ES_ASSUMPTION_CALLEE, out);
    }
}

static void coarsen_exits(es_run *run, const es_exits *exits)
{
    ES_EACH(end, &exits->returned)
        es_coarsen_state(run->arena, *end);
    ES_EACH(end, &exits->thrown)
        es_coarsen_state(run->arena, *end);
}

/* Joins the exits of an overrider beyond ES_MOST_DETAILED_OVERRIDERS. Its new writes are coarsened first, because each
 * overrider may write its own fields, and a join costs as much as all the writes before it. */
static void join_surplus(es_run *run, es_exits *surplus, const es_exits *ends, const es_exits *detailed)
{
    ES_EACH(end, &ends->returned)
        es_coarsen_novel(run->arena, *end, &detailed->returned);
    ES_EACH(end, &ends->thrown)
        es_coarsen_novel(run->arena, *end, &detailed->thrown);
    es_exits_take(run, surplus, ends);
}

static void invoke_virtual(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    es_analysis *analysis = run->analysis;
    const es_type *receiver = es_type_of(analysis, call->receiver);
    const es_functions *targets = es_dispatch(analysis, call->callee, receiver, false);
    bool is_open = analysis->settings.world_is_open && !(receiver && receiver->is_final);
    bool is_exact = false;

    if (targets->count > 1 || is_open || run->function->flavour) {
        es_object_class class = es_class_of_object(run, state, es_deref(call->arguments[0]), receiver);
        const es_functions *fewer = es_dispatch(analysis, call->callee, class.type, class.is_exact);

        if (fewer->count) {
            targets = fewer;
            receiver = class.type;
            is_exact = class.is_exact;
            is_open &= !is_exact;
        }
    }
    /* The model of a pure method stands for the library's own overriders, which are not in sight. */
    bool has_unseen =
        call->callee->is_pure && call->callee->is_modelled && call->receiver == call->callee->owner && !is_exact;
    if (has_unseen)
        invoke_direct(run, es_state_copy(run->arena, state), call, out);
    if (!targets->count) {
        if (!has_unseen)
            es_invoke_unknown(run, state, call, ES_ASSUMPTION_CALLEE, out);
        return;
    }
    if (is_open) {
        es_assumption assumption = {
            .kind = ES_ASSUMPTION_OPEN_WORLD, .subject = call->callee->name, .trace = call->at.trace};

        es_assumptions_add(run->arena, &state->assumptions, assumption);
        if (!call->callee->is_noexcept)
            es_run_assume(run, assumption);
    }
    const es_matched_rules *named = es_rules_matching(analysis, call->callee);
    bool is_ruled = named->throwing || named->mutating || named->is_unobservable || named->pair || named->call_slot ||
                    named->freeing || named->restores.count;
    const es_function *dispatcher = is_ruled ? NULL : es_dispatcher_of(analysis, call->callee, receiver, targets);
    if (dispatcher && dispatcher != run->function) {
        es_apply(run, state, dispatcher, call, out);
        return;
    }
    es_exits surplus = {0};
    for (uint32_t i = 0; i < targets->count; i++) {
        bool is_surplus = dispatcher && i >= ES_MOST_DETAILED_OVERRIDERS;
        es_exits *ends = is_surplus ? &(es_exits){0} : out;
        es_state *mine = i + 1 < targets->count ? es_state_copy(run->arena, state) : state;
        es_invocation direct = *call;

        direct.callee = targets->items[i];
        direct.receiver = NULL;
        direct.at = es_point_within(call->at, is_surplus ? ES_MOST_DETAILED_OVERRIDERS : i);
        /* What the rules say of the method named in the call has been applied. */
        if ((direct.callee == call->callee && (!named->review || is_ruled)) || named->pair)
            es_invoke_unruled(run, mine, &direct, ends);
        else
            es_invoke(run, mine, &direct, ends);
        if (is_surplus)
            join_surplus(run, &surplus, ends, out);
        coarsen_exits(run, is_surplus ? &surplus : out);
        /* A dispatcher's work grows with the number of overriders, so it is exempt from the work limit. */
        if (dispatcher && run->work > ES_REDUCED_BODY_WORK)
            run->work = ES_REDUCED_BODY_WORK;
    }
    es_exits_take(run, out, &surplus);
    /* Drop a very long list of callees, which every caller would copy. */
    if (dispatcher && run->summary->callees.count > ES_MOST_LISTED_OVERRIDERS)
        run->summary->callees.count = 0;
}

void es_invoke_unruled(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    es_exits exits = {0};

    run->work++;
    if (call->receiver && call->count)
        invoke_virtual(run, state, call, &exits);
    else
        invoke_direct(run, state, call, &exits);
    if ((call->callee->is_noexcept && exits.thrown.count) || call->callee->is_noreturn)
        es_run_end_path(run, ES_TERMINATED);
    if (call->callee->is_noexcept)
        exits.thrown.count = 0;
    if (call->callee->is_noreturn)
        exits.returned.count = 0;
    if (!out->returned.count && !out->thrown.count)
        *out = exits;
    else
        es_exits_take(run, out, &exits);
}

static bool invoke_code(es_run *run, es_state *state, const es_term *code, const es_invocation *call, es_exits *out)
{
    const es_symbol *symbol = code && code->kind == ES_CODE ? es_symbol_by_key(run->analysis, code->name) : NULL;
    es_invocation direct = *call;

    if (!symbol || symbol->declaration->parameters.count > call->count)
        return false;
    direct.callee = symbol->declaration;
    direct.variadic_types = NULL;
    direct.receiver = direct.callee->is_virtual ? direct.callee->owner : NULL;
    direct.at = es_point_within(call->at, code->hash);
    es_invoke(run, es_state_copy(run->arena, state), &direct, out);
    return true;
}

void es_invoke_indirect(es_run *run, es_state *state, const es_term *target, const es_invocation *call, es_exits *out)
{
    const es_matched_rules *matched = es_rules_matching(run->analysis, call->callee);

    /* A rule may name the pointer that is called, as with an API that is loaded at run time. */
    if (matched->throwing || matched->mutating || matched->pair || matched->call_slot) {
        es_invoke(run, state, call, out);
        return;
    }
    if (es_is_zero(&state->constraints, target)) {
        es_run_end_path(run, ES_TERMINATED);
        return;
    }
    if (invoke_code(run, state, es_run_resolve(run, target), call, out))
        return;
    const es_term *choices = es_points_to(target);
    bool is_known = choices->kind == ES_POINTS_TO && !(target->flags & ES_HAS_MAYBE_CLOBBERED);
    for (; choices->kind == ES_POINTS_TO; choices = choices->b)
        is_known &= invoke_code(run, state, es_run_resolve(run, choices->a), call, out);
    if (!is_known)
        es_invoke_unknown(run, state, call, ES_ASSUMPTION_INDIRECT, out);
}

void es_destroy(es_run *run, es_state *state, const es_term *address, const es_type *type, bool is_virtual, es_point at,
                es_exits *out)
{
    const es_symbol *symbol = type ? es_symbol_by_key(run->analysis, type->destructor) : NULL;

    if (!symbol) {
        es_exit_return(run, out, state, NULL);
        return;
    }
    es_invocation call = {.callee = symbol->declaration,
                          .arguments = &address,
                          .count = 1,
                          .receiver = is_virtual && symbol->declaration->is_virtual ? type->key : NULL,
                          .at = at};
    es_invoke(run, state, &call, out);
}
