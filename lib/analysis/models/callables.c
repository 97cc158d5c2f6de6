/* The steps of a model that call or store a callable. */
#include "analysis/models/callbacks.h"
#include "analysis/query/policy.h"

/* A thread gets copies of its callable and arguments, made by the thread that starts it. */
static void throw_from_copying(const es_modelling *m, const es_state *state)
{
    es_operands sources = es_step_operands_from(m, state, 0);

    ES_EACH(source, &sources) {
        const es_function *constructor =
            es_is_in_memory(source->type) ? es_constructor_from(m->run->analysis, source->type, source) : NULL;

        if (constructor && !constructor->is_noexcept)
            es_callback_throw_only(m, state, constructor);
    }
}

static void invoke(const es_modelling *m, es_state *state, es_states *next)
{
    es_operands arguments = es_step_operands_from(m, state, 1);
    es_calling calling = {arguments.items, arguments.count, .into = m->call->into, .at = m->at};
    es_exits exits = {0};

    if (m->call->callee->kind == ES_FUNCTION_CONSTRUCTOR || m->step->verb == ES_VERB_LAUNCH)
        calling.into = NULL;
    if (m->step->verb == ES_VERB_INVOKE)
        es_callbacks_throw_from_passing(m, state);
    else if (m->call->callee->kind != ES_FUNCTION_METHOD)
        throw_from_copying(m, state);
    es_call_operand(m->run, m->step->verb == ES_VERB_LAUNCH ? es_state_copy(m->run->arena, state) : state,
                    es_step_operand_at(m, state, 0), &calling, &exits);
    if (m->step->verb == ES_VERB_INVOKE) {
        es_model_take_thrown(m, &exits);
        ES_EACH(returned, &exits.returned) {
            const es_type *result = es_type_of(m->run->analysis, m->call->callee->result);
            const es_term *value = (*returned)->value ? (*returned)->value : es_any();

            if (!(*returned)->value && !es_type_traits(m->run->analysis, result)->is_plain)
                value = es_points_to(es_unknown_pointer());
            es_poke(m->run->arena, *returned, es_result_scratch(m->call), value, false);
        }
        *next = exits.returned;
        return;
    }
    /* The callable runs on another thread, at any time from now on. */
    if (m->call->callee->kind == ES_FUNCTION_CONSTRUCTOR || m->call->callee->is_extern_c)
        es_model_note_boundary(m, &exits.thrown);
    ES_EACH(thrown, &exits.thrown) {
        (*thrown)->thrown = state->thrown;
        (*thrown)->defects = state->defects;
    }
    state = es_join_all(m->run, es_join_all(m->run, state, &exits.returned), &exits.thrown);
    es_let_escape(state, es_operand_whole(m->run, state, es_step_operand_at(m, state, 0)), true);
    ES_EACH(argument, &arguments)
        es_let_escape(state, es_operand_whole(m->run, state, *argument), true);
    es_clobber(state, m->at.id);
    ES_PUSH(m->run->arena, next, state);
}

static es_state *defer(const es_modelling *m, es_state *state)
{
    es_exits exits = {0};

    es_call_operand(m->run, es_state_copy(m->run->arena, state), es_step_operand_at(m, state, 0),
                    &(es_calling){.at = m->at}, &exits);
    es_model_note_boundary(m, &exits.thrown);
    return state;
}

static es_state *bind_callable(const es_modelling *m, es_state *state)
{
    es_operand callable = es_step_operand_at(m, state, 1);
    es_rounds r = {.callbacks = es_callbacks_of(m, ES_CALLBACK_RELOCATES),
                   .operands = {&callable, 1, 0},
                   .elements = es_any(),
                   .is_once = true};

    /* [func.wrap.func.con]: only a function pointer or a reference_wrapper is sure to be stored without allocating.
     * A lambda without captures has nothing to store. */
    if (es_is_in_memory(callable.type) && !es_class_is(m->run->analysis, callable.type, ES_CLASS_REFERENCE) &&
        !(callable.type->is_closure && !callable.type->fields.count))
        state = es_model_allocate(m, state, NULL);
    es_rounds_run(m, es_state_copy(m->run->arena, state), &r);
    es_bind(m->run, state, es_step_operand_at(m, state, 0).place, callable, m->at);
    const es_term *stored = es_operand_whole(m->run, state, callable);
    if (stored->flags & ES_HAS_FRESH)
        es_let_escape(state, stored, false);
    return state;
}

void es_step_callables(const es_modelling *m, es_state *state, es_states *next)
{
    if (m->step->verb == ES_VERB_BIND)
        ES_PUSH(m->run->arena, next, bind_callable(m, state));
    else if (m->step->verb == ES_VERB_DEFER)
        ES_PUSH(m->run->arena, next, defer(m, state));
    else if (m->step->verb == ES_VERB_OVERRIDE)
        ES_PUSH(m->run->arena, next, es_step_overrides(m, state));
    else
        invoke(m, state, next);
}
