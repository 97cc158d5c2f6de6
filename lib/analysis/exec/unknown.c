/* Finds what unknown code can write, havocs it, and runs the callables that it is passed. */
#include "analysis/exec/unknown.h"

#include "analysis/exec/callable.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "base/limits.h"

/* The pointers to non-const data that an object of `type` holds. A callable has none here, because it is run
 * instead. */
static const es_term *writable_pointers(es_analysis *analysis, const es_term *value, const es_type *type,
                                        uint32_t depth)
{
    const es_traits *traits = es_type_traits(analysis, type);
    const es_term *all = es_any();

    if (!traits->writes_through || (type && es_is_callable(analysis, type)))
        return all;
    if (traits->is_modelled)
        return es_points_to(es_project(value, es_builtin(ES_SLOT_CONTENT)));
    if (!type || type->kind != ES_TYPE_CLASS || !type->is_complete || depth == ES_DEEPEST_WRITABLE_FIELD)
        return es_points_to(value);
    ES_EACH(base, &type->bases)
        all = es_points_to_either(all, writable_pointers(analysis, value, es_type_of(analysis, base->type), depth + 1));
    ES_EACH(field, &type->fields)
        all =
            es_points_to_either(all, writable_pointers(analysis, es_project(value, es_field_slot(analysis, field->key)),
                                                       es_type_of(analysis, field->type), depth + 1));
    return all;
}

typedef struct access {
    const es_term *object;   /* the place that an argument refers to, if that is writable; else NULL */
    const es_term *pointers; /* a POINTS_TO of what is writable beyond it */
} access;

static access access_of(es_run *run, const es_state *state, const es_term *value, const es_type *type,
                        bool ignores_const)
{
    es_analysis *analysis = run->analysis;
    access out = {NULL, es_any()};

    if (!type)
        return (access){NULL, es_points_to(value)};
    bool is_indirect = es_is_reference(type) || type->kind == ES_TYPE_POINTER;
    const es_type *target = is_indirect ? es_type_of(analysis, type->target) : type;
    if ((!is_indirect && !es_is_in_memory(type)) || (target && target->kind == ES_TYPE_FUNCTION) ||
        es_is_zero(&state->constraints, value))
        return out;
    bool is_const = is_indirect && type->target_is_const && !ignores_const;
    const es_term *place = es_deref(value);
    /* A pointer may stand for a whole array. */
    if (type->kind == ES_TYPE_POINTER && !es_is_in_memory(target) && place->kind == ES_PART && es_is_index(place->b))
        place = es_part(place->a, es_any());
    if (!is_const && !(target && target->is_closure))
        out.object = place;
    if (!is_const || es_type_traits(analysis, target)->is_pointer_like || (target && target->kind == ES_TYPE_POINTER))
        out.pointers = writable_pointers(analysis, es_peek(state, place),
                                         target && target->kind == ES_TYPE_VOID ? NULL : target, 0);
    return out;
}

static void change(es_run *run, es_state *state, access reached, const es_term *stored, es_storing how)
{
    const es_term *beyond = es_state_reach(state, reached.pointers);

    if (beyond->kind == ES_POINTS_TO)
        es_havoc(run, state, es_deref(beyond), es_any(), how);
    if (reached.object)
        es_havoc(run, state, reached.object, reached.object->flags & ES_OWN ? stored : es_any(), how);
}

void es_change_argument(es_run *run, es_state *state, const es_term *value, const es_type *type, es_storing how)
{
    change(run, state, access_of(run, state, value, type, true), es_any(), how);
}

const es_term *es_unknown_result(es_run *run, es_state *state, const es_invocation *call, bool may_be_shared)
{
    const es_type *type = es_type_of(run->analysis, call->callee->result);
    const es_traits *traits = es_type_traits(run->analysis, type);
    const es_term *pointers = es_any();

    if (type && type->kind == ES_TYPE_VOID)
        return NULL;
    for (uint32_t i = 0; i < call->count && !traits->is_plain && !traits->is_sole_owner; i++) {
        const es_type *parameter = es_argument_type(run, call, i);
        bool is_const = parameter && parameter->target_is_const;

        if (es_is_in_memory(parameter))
            pointers = es_points_to_either(pointers, es_peek(state, es_deref(call->arguments[i])));
        else if (!es_type_traits(run->analysis, parameter)->is_plain && !(is_const && traits->writes_through))
            pointers = es_points_to_either(pointers, es_offset(call->arguments[i], es_any()));
    }
    if (may_be_shared && !traits->is_plain && !traits->is_sole_owner &&
        (!es_is_in_memory(type) || traits->is_pointer_like))
        pointers = es_points_to_either(pointers, es_unknown_pointer());
    if (!call->into)
        return es_name_value(pointers, es_id_within(call->at.id, 0),
                             es_type_flags(run->analysis, call->callee->result));
    es_store(run, state, es_deref(call->into), pointers, (es_storing){.at = call->at});
    return NULL;
}

/* A callee may run a callable any number of times. A second round shows the effect of one call on the next. */
static es_state *run_callbacks(es_run *run, es_state *state, const es_invocation *call, es_exits *out)
{
    for (uint32_t round = 0; round < ES_UNKNOWN_CALLBACK_ROUNDS; round++) {
        for (uint32_t i = call->callee->kind != ES_FUNCTION_FREE; i < call->count; i++) {
            es_operand callable = es_argument_operand(run, call, i);
            es_calling calling = {.at = es_point_within(call->at, ES_UNKNOWN_CALLBACK_ROUNDS * i + round + 1),
                                  .fills_in = es_any()};
            es_exits exits = {0};

            if (!es_is_callable(run->analysis, callable.type) ||
                (!call->callee->is_extern_c && !es_callable_is_known(run, state, callable)))
                continue;
            for (uint32_t j = 0; j < call->count; j++)
                if (j != i && !es_type_traits(run->analysis, es_argument_type(run, call, j))->is_plain)
                    calling.fills_in = es_points_to_either(calling.fills_in, call->arguments[j]);
            es_call_operand(run, es_state_copy(run->arena, state), callable, &calling, &exits);
            ES_EACH(thrown, &exits.thrown) {
                if (call->callee->is_extern_c)
                    es_run_notice(run, (es_notice){.kind = ES_NOTICE_BOUNDARY,
                                                   .trace = call->at.trace,
                                                   .subject = call->callee->name,
                                                   .thrown = *es_thrown_best(&(*thrown)->thrown)});
                /* A C++ callee may never call it, so this path cannot prove a defect. */
                (*thrown)->may_be_infeasible |= !call->callee->is_extern_c;
                es_states_add(run->arena, &out->thrown, *thrown, es_run_limits(run));
            }
            state = es_join_all(run, state, &exits.returned);
        }
    }
    return state;
}

static void leave(es_run *run, es_state *state, bool may_throw, es_point at, es_exits *out)
{
    if (may_throw)
        es_exit_throw(run, out, es_state_copy(run->arena, state),
                      (es_thrown){.cause = ES_CAUSE_GUESS, .trace = at.trace});
}

/* Whether the callee looks like clean-up: by its name, or because a handler calls it. */
static bool may_release(es_run *run, const es_state *state, const es_function *callee)
{
    return callee->kind != ES_FUNCTION_DESTRUCTOR && callee->kind != ES_FUNCTION_CONSTRUCTOR &&
           (state->handler || state->thrown.count || es_name_is(run->analysis, callee->name, ES_CLASS_RELEASING));
}

/* Of the new resources that `pointers` reach, it is no longer known whether they are held. */
static void doubt_life(es_run *run, es_state *state, const es_term *pointers, es_point at)
{
    const es_term *all = es_points_to_either(pointers, es_state_reach(state, pointers));

    ES_EACH_FRESH(cell, state, all)
        if (es_is_constant(es_peek(state, es_block_life(cell->root)), ES_LIFE_HELD))
            es_store(run, state, es_block_life(cell->root), es_any(), (es_storing){.at = at, .is_guessed = true});
}

void es_invoke_unknown(es_run *run, es_state *state, const es_invocation *call, es_assumption_kind why, es_exits *out)
{
    const es_function *callee = call->callee;
    es_assumption assumption = {.kind = why, .subject = callee->name, .trace = call->at.trace};
    access *reached = ES_NEW_ARRAY(run->arena, access, call->count);
    const es_term *writable = es_any();

    /* For an archetype, this is what is required of an argument, and so no assumption. */
    if (!es_is_archetype(callee))
        es_assumptions_add(run->arena, &state->assumptions, assumption);
    if (why == ES_ASSUMPTION_C_CALLEE && !callee->is_noexcept)
        es_run_assume(run, assumption);
    for (uint32_t i = 0; i < call->count; i++) {
        const es_type *type = es_argument_type(run, call, i);

        reached[i] = access_of(run, state, call->arguments[i], type, false);
        if (i || callee->kind == ES_FUNCTION_FREE)
            writable = es_points_to_either(es_points_to_either(writable, reached[i].pointers),
                                           reached[i].object && !es_is_in_memory(type) ? call->arguments[i] : es_any());
        es_let_escape(state, call->arguments[i],
                      reached[i].object || reached[i].pointers->kind == ES_POINTS_TO ||
                          es_is_callable(run->analysis, es_argument_operand(run, call, i).type));
    }
    if (may_release(run, state, callee))
        for (uint32_t i = 0; i < call->count; i++)
            doubt_life(run, state,
                       es_points_to_either(reached[i].pointers, reached[i].object ? call->arguments[i] : es_any()),
                       call->at);
    state = run_callbacks(run, state, call, out);
    es_clobber(state, call->at.id);
    for (uint32_t i = 0; i < call->count; i++) {
        /* The object under construction is not observable yet. */
        if (i == 0 && callee->kind == ES_FUNCTION_CONSTRUCTOR)
            continue;
        change(run, state, reached[i], writable, (es_storing){.at = call->at, .is_guessed = true});
    }
    leave(run, state, !callee->is_noexcept && why != ES_ASSUMPTION_C_CALLEE, call->at, out);
    if (callee->kind == ES_FUNCTION_CONSTRUCTOR && call->count)
        es_store(run, state, es_deref(call->arguments[0]), writable, (es_storing){.at = call->at});
    if (!callee->is_noreturn)
        es_exit_return(run, out, state, es_unknown_result(run, state, call, true));
}

void es_run_unknown(es_run *run, es_state *state, const es_instruction *instruction, const es_term *const *inputs,
                    es_point at, es_exits *out)
{
    es_assumption assumption = {
        .kind = ES_ASSUMPTION_CONSTRUCT, .subject = instruction->unknown->what, .trace = at.trace};
    const es_term *writable = es_any();
    const es_term *all = es_unknown_pointer();

    es_assumptions_add(run->arena, &state->assumptions, assumption);
    if (!instruction->unknown->may_throw)
        es_run_assume(run, assumption);
    for (uint32_t i = 0; i < instruction->unknown->inputs.count; i++) {
        bool is_writable = instruction->unknown->inputs.items[i].is_writable;

        es_let_escape(state, inputs[i], is_writable);
        all = es_points_to_either(all, inputs[i]);
        if (is_writable)
            writable = es_points_to_either(writable, inputs[i]);
    }
    es_clobber(state, at.id);
    change(run, state, (access){NULL, writable}, es_any(), (es_storing){.at = at, .is_guessed = true});
    leave(run, state, instruction->unknown->may_throw, at, out);
    es_exit_return(
        run, out, state,
        es_name_value(es_points_to(all), es_id_within(at.id, 0), es_type_flags(run->analysis, instruction->type)));
}
