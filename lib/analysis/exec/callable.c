/* Reads operands, and resolves a call through a callable to the code that it runs. */
#include "analysis/exec/callable.h"

#include "analysis/exec/unknown.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/hooks.h"
#include "analysis/query/policy.h"

es_operand es_argument_operand(es_run *run, const es_invocation *call, uint32_t index)
{
    if (index >= call->count)
        return (es_operand){.value = es_any()};
    const es_type *type = es_argument_type(run, call, index);
    const es_term *value = call->arguments[index];
    if (type && (es_is_reference(type) || (index == 0 && call->callee->kind != ES_FUNCTION_FREE))) {
        const es_type *target = es_type_of(run->analysis, type->target);

        if (target && target->kind == ES_TYPE_FUNCTION)
            return (es_operand){.value = value, .type = target};
        return (es_operand){es_deref(value), NULL, target, type->target_is_const,
                            type->kind == ES_TYPE_RVALUE_REFERENCE};
    }
    if (es_is_in_memory(type))
        return (es_operand){es_deref(value), NULL, type, false, true};
    return (es_operand){.value = value, .type = type};
}

static bool has_content(es_analysis *analysis, const es_type *type)
{
    if (!type || es_type_traits(analysis, type)->is_modelled)
        return type != NULL;
    /* A class that adds nothing to a modelled base, such as an iterator or a stream, is that base. */
    return type->kind == ES_TYPE_CLASS && !type->fields.count && type->bases.count == 1 &&
           has_content(analysis, es_type_of(analysis, type->bases.items[0].type));
}

const es_term *es_operand_place(es_run *run, es_operand operand)
{
    return operand.place && has_content(run->analysis, operand.type) ? es_content_of(operand.place) : operand.place;
}

const es_term *es_operand_value(es_run *run, const es_state *state, es_operand operand)
{
    if (!operand.place)
        return operand.value;
    if (operand.type && operand.type->kind == ES_TYPE_ARRAY)
        return es_address(es_part(operand.place, es_constant(0)));
    return es_read(state, es_operand_place(run, operand),
                   operand.type && !es_is_in_memory(operand.type) ? operand.type->key : NULL);
}

es_state *es_join_all(es_run *run, es_state *state, const es_states *others)
{
    static const es_disjunct_limits single = {1, 1, 1};
    bool was_maybe_infeasible = state ? state->may_be_infeasible : others->count && others->items[0]->may_be_infeasible;
    es_states set = {0};

    if (state)
        es_states_add(run->arena, &set, state, single);
    ES_EACH(other, others) {
        (*other)->value = NULL;
        es_states_add(run->arena, &set, *other, single);
    }
    if (!set.count)
        return NULL;
    set.items[0]->may_be_infeasible = was_maybe_infeasible;
    return set.items[0];
}

/* ---- Callables ---- */

static bool holds_callable(es_analysis *analysis, const es_type *type)
{
    return es_type_traits(analysis, type)->is_modelled && es_class_acts_as(analysis, type, ES_CLASS_FUNCTION);
}

bool es_is_callable(es_analysis *analysis, const es_type *type)
{
    const es_type *target = type && type->kind == ES_TYPE_POINTER ? es_type_of(analysis, type->target) : type;

    return target && (target->kind == ES_TYPE_FUNCTION || type->is_closure || holds_callable(analysis, type));
}

static const es_term *tag_of(const es_state *state, const es_term *holder)
{
    return es_read(state, es_part(es_content_of(holder), es_builtin(ES_SLOT_TAG)), NULL);
}

bool es_callable_is_known(es_run *run, const es_state *state, es_operand callable)
{
    if (callable.type && callable.type->is_closure)
        return true;
    const es_term *code = holds_callable(run->analysis, callable.type) ? tag_of(state, callable.place)
                                                                       : es_operand_value(run, state, callable);
    return es_run_resolve(run, code) != NULL;
}

static void call_unknown(es_run *run, es_state *state, const es_term *object, const es_calling *calling, es_exits *out)
{
    const es_term **arguments = ES_NEW_ARRAY(run->arena, const es_term *, calling->count + 1);
    es_function callee = {.name = es_trace_site(calling->at.trace)->text, .kind = ES_FUNCTION_FREE};
    es_invocation call = {.callee = &callee, .arguments = arguments, .into = calling->into, .at = calling->at};

    /* Captures are passed only for a callable made in this function. Those of a callable that was passed in are unknown
     * here. */
    if (object && object->flags & (ES_HAS_LOCAL | ES_HAS_FRESH))
        arguments[call.count++] = object;
    for (uint32_t i = 0; i < calling->count; i++) {
        es_operand operand = calling->operands[i];

        if (operand.place && !operand.is_const && !operand.is_rvalue)
            arguments[call.count++] = es_address(operand.place);
        else if (es_type_traits(run->analysis, operand.type)->writes_through &&
                 !(operand.is_const && es_is_in_memory(operand.type)))
            arguments[call.count++] = es_operand_value(run, state, operand);
    }
    if (!callee.name)
        callee.name = es_intern("a callable");
    es_invoke_unknown(run, state, &call, ES_ASSUMPTION_INDIRECT, out);
}

static bool call_operators(es_run *run, es_state *state, es_name type, const es_term *object, const es_calling *calling,
                           es_exits *out)
{
    const es_functions *operators = es_call_operators(run->analysis, type);
    const es_type *class = es_type_of(run->analysis, type);
    bool has_called = false;

    for (uint32_t i = 0; operators && i < operators->count; i++) {
        es_calling mine = *calling;

        if (!calling->fills_in && operators->items[i]->parameters.count < calling->count + 1)
            continue;
        mine.at = es_point_within(calling->at, i);
        es_call_with(run, es_state_copy(run->arena, state), operators->items[i], object, &mine, out);
        has_called = true;
    }
    /* The overload-set idiom: a class that inherits its call operators from several lambdas. */
    for (uint32_t i = 0; !operators && class && i < class->bases.count; i++)
        has_called |= call_operators(run, state, class->bases.items[i].type, object, calling, out);
    return has_called;
}

/* A function rule may name the field that holds a callable, to say that whatever is in it can throw. */
static const es_function_rule *rule_for_holder(const es_run *run, const es_term *object)
{
    const es_term *place = object ? es_deref(object) : es_world();

    while (place->kind == ES_PART && !es_is_index(place->b) && place->b->slot->inherits)
        place = place->a;
    if (place->kind != ES_PART || es_is_index(place->b))
        return NULL;
    return es_holder_rule_of(run->analysis, place->b->slot->name);
}

/* Calls all that the member behind this call can hold, if that is known. */
static bool call_stored(es_run *run, es_state *state, const es_term *object, const es_calling *calling, es_exits *out)
{
    const es_stored_calls *calls = object ? es_rules_matching(run->analysis, run->function)->stored_calls : NULL;
    const es_stored_callables *targets = NULL;
    bool is_complete = true;

    for (uint32_t i = 0; calls && i < calls->count; i++)
        targets = calls->items[i].site == calling->at.trace->site ? calls->items[i].targets : targets;
    if (!targets)
        return false;
    es_calling mine = *calling;
    ES_EACH(type, &targets->types) {
        mine.at = es_point_within(mine.at, 1);
        is_complete &= call_operators(run, state, *type, object, &mine, out);
    }
    ES_EACH(key, &targets->functions) {
        mine.at = es_point_within(mine.at, 1);
        es_call_with(run, es_state_copy(run->arena, state), es_symbol_by_key(run->analysis, *key)->declaration, NULL,
                     &mine, out);
    }
    es_state *empty = es_state_copy(run->arena, state);
    const es_term *held = es_deref(object);
    const es_term *tag =
        es_ends_in(held, ES_SLOT_HELD) ? es_read(state, es_part(held->a, es_builtin(ES_SLOT_TAG)), NULL) : es_any();
    empty->may_be_infeasible = true;
    if (targets->may_be_empty && es_assume(run->arena, &empty->constraints, tag, false))
        es_exit_throw(
            run, out, empty,
            (es_thrown){ES_CAUSE_LIBRARY, es_intern("std::bad_function_call"), NULL, calling->at.trace, false});
    return is_complete;
}

static void call_unseen(es_run *run, es_state *state, const es_term *object, const es_calling *calling, es_exits *out)
{
    const es_function_rule *rule = rule_for_holder(run, object);
    es_exits exits = {0};

    if (!rule && call_stored(run, state, object, calling, out))
        return;
    call_unknown(run, state, object, calling, rule ? &exits : out);
    if (!rule)
        return;
    es_run_rule(run, calling->at, &rule->origin, es_describe_place(run, es_deref(object)));
    if (rule->effect == ES_EFFECT_BASIC || rule->effect == ES_EFFECT_STRONG)
        ES_EACH(thrown, &exits.thrown)
            es_exit_throw(run, out, *thrown, (es_thrown){.cause = ES_CAUSE_LIBRARY, .trace = calling->at.trace});
    if (rule->effect != ES_EFFECT_TERMINATES)
        es_exits_take(run, out, &(es_exits){.returned = exits.returned});
    else
        es_run_end_path(run, ES_TERMINATED);
}

static void call_code(es_run *run, es_state *state, const es_term *code, const es_term *object,
                      const es_calling *calling, es_exits *out)
{
    const es_term *known = es_run_resolve(run, code);
    const es_symbol *symbol = known && known->kind == ES_CODE ? es_symbol_by_key(run->analysis, known->name) : NULL;

    if (es_is_zero(&state->constraints, code)) {
        if (object)
            es_exit_throw(
                run, out, state,
                (es_thrown){ES_CAUSE_LIBRARY, es_intern("std::bad_function_call"), NULL, calling->at.trace, false});
        else
            es_run_end_path(run, ES_TERMINATED);
        return;
    }
    if (symbol)
        es_call_with(run, state, symbol->declaration, NULL, calling, out);
    else if (!known || !object || !call_operators(run, state, known->name, object, calling, out))
        call_unseen(run, state, object, calling, out);
}

void es_call_bound(es_run *run, es_state *state, const es_term *holder, const es_calling *calling, es_exits *out)
{
    call_code(run, state, tag_of(state, holder), es_address(es_part(es_content_of(holder), es_builtin(ES_SLOT_HELD))),
              calling, out);
}

void es_call_operand(es_run *run, es_state *state, es_operand callable, const es_calling *calling, es_exits *out)
{
    if (holds_callable(run->analysis, callable.type) && callable.place)
        es_call_bound(run, state, callable.place, calling, out);
    else if (callable.place && es_is_in_memory(callable.type))
        call_code(run, state, es_named(ES_TYPE_TAG, callable.type->key, 0), es_address(callable.place), calling, out);
    else
        call_code(run, state, es_operand_value(run, state, callable), NULL, calling, out);
}

void es_bind(es_run *run, es_state *state, const es_term *holder, es_operand callable, es_point at)
{
    const es_term *content = es_operand_value(run, state, callable);

    if (!holds_callable(run->analysis, callable.type) && !es_is_constant(content, 0)) {
        bool is_object = callable.place && es_is_in_memory(callable.type);
        const es_term *tag = is_object ? es_named(ES_TYPE_TAG, callable.type->key, 0) : content;

        content = es_store_term(es_undefined(), es_builtin(ES_SLOT_TAG), tag);
        if (is_object)
            content = es_store_term(content, es_builtin(ES_SLOT_HELD), es_peek(state, callable.place));
    }
    es_store(run, state, es_content_of(holder), content, (es_storing){.at = at});
}

es_state *es_call_new_handlers(es_run *run, es_state *state, es_point at, es_exits *out)
{
    const es_functions *handlers = &run->analysis->hooks->new_handlers;

    /* An allocation calls the handler until it succeeds, so the second round follows a handler that has returned. */
    for (uint32_t i = 0; i < 2 * handlers->count; i++) {
        es_exits exits = {0};

        es_call_with(run, es_state_copy(run->arena, state), handlers->items[i % handlers->count], NULL,
                     &(es_calling){.at = es_point_within(at, i + 128)}, &exits);
        es_exits_take(run, out, &(es_exits){.thrown = exits.thrown});
        state = es_join_all(run, state, &exits.returned);
    }
    return state;
}
