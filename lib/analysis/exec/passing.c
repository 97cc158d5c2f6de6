/* Fills in the arguments of a call that a library makes on the user's behalf. */
#include "analysis/exec/callable.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"

static bool fits(const es_analysis *analysis, es_operand operand, const es_type *parameter, const es_type *target_type)
{
    if (!operand.type || !es_derives_from(analysis, operand.type, target_type))
        return false;
    if (!es_is_reference(parameter) || parameter->target_is_const)
        return true;
    return !operand.is_const && operand.is_rvalue == (parameter->kind == ES_TYPE_RVALUE_REFERENCE);
}

/* A std::reference_wrapper stands for its object, unless the parameter takes the wrapper itself. */
static es_operand unwrapped(es_run *run, const es_state *state, es_operand operand, const es_type *parameter)
{
    const es_type *wanted = es_is_reference(parameter) ? es_type_of(run->analysis, parameter->target) : parameter;

    if (!operand.place || !es_class_is(run->analysis, operand.type, ES_CLASS_REFERENCE) || wanted == operand.type ||
        !operand.type->arguments.count)
        return operand;
    return (es_operand){.place = es_deref(es_points_to(es_peek(state, operand.place))),
                        .type = es_type_of(run->analysis, operand.type->arguments.items[0])};
}

static const es_operand *operand_for(es_run *run, const es_calling *calling, uint32_t position,
                                     const es_type *parameter)
{
    const es_type *target_type = es_is_reference(parameter) ? es_type_of(run->analysis, parameter->target) : parameter;

    if (!calling->matches_types)
        return position < calling->count ? &calling->operands[position] : NULL;
    for (uint32_t i = 0; i < calling->count; i++)
        if (es_is_in_memory(target_type) && fits(run->analysis, calling->operands[i], parameter, target_type))
            return &calling->operands[i];
    return NULL;
}

static const es_term *scratch_with(es_run *run, es_state *state, const es_term *value, es_point at)
{
    const es_term *place = es_scratch(at.id);

    es_state_cell(run->arena, state, place)->value = value;
    return es_address(place);
}

static const es_term *pass(es_run *run, es_state *state, const es_operand *operand, const es_type *parameter,
                           const es_calling *calling, es_point at)
{
    const es_term *element = calling->fills_in ? calling->fills_in : es_any();
    bool is_indirect = es_is_reference(parameter);

    if (operand && operand->place && (is_indirect || (es_is_in_memory(parameter) && operand->is_rvalue)))
        return es_address(operand->place);
    if (operand && operand->place && es_is_in_memory(parameter))
        return scratch_with(run, state, es_peek(state, operand->place), at);
    if (operand) {
        const es_term *value = es_operand_value(run, state, *operand);

        return is_indirect || es_is_in_memory(parameter) ? scratch_with(run, state, value, at) : value;
    }
    /* The library lends its elements to be read or assigned, and moves only from copies of its own. */
    const es_term *held = es_points_to(es_peek(state, es_deref(element)));
    if (is_indirect && parameter->kind != ES_TYPE_RVALUE_REFERENCE)
        return es_name_value(es_points_to(element), at.id, 0);
    if (is_indirect || es_is_in_memory(parameter))
        return scratch_with(run, state, held, at);
    if (parameter && parameter->kind == ES_TYPE_POINTER)
        held = es_points_to_either(held, element);
    return es_name_value(held, at.id, parameter ? es_type_flags(run->analysis, parameter->key) : 0);
}

static es_invocation invocation_of(es_run *run, es_state *state, const es_function *callee, const es_term *object,
                                   const es_calling *calling)
{
    const es_term **arguments = ES_NEW_ARRAY(run->arena, const es_term *, callee->parameters.count);
    es_invocation call = {.callee = callee,
                          .arguments = arguments,
                          .count = callee->parameters.count,
                          .into = calling->into,
                          .receiver = callee->is_virtual ? callee->owner : NULL,
                          .at = calling->at};
    uint32_t first = object != NULL && call.count;

    if (first)
        arguments[0] = object;
    for (uint32_t i = first; i < call.count; i++) {
        const es_type *parameter = es_argument_type(run, &call, i);
        const es_operand *given = operand_for(run, calling, i - first, parameter);
        es_operand passed = given ? unwrapped(run, state, *given, parameter) : (es_operand){0};
        const es_operand *operand = given ? &passed : NULL;

        if (i == 0 && callee->kind != ES_FUNCTION_FREE && operand && operand->place && operand->type &&
            es_derives_from(run->analysis, operand->type, es_type_of(run->analysis, callee->owner)))
            arguments[i] = es_address(operand->place);
        else
            arguments[i] = pass(run, state, operand, parameter, calling, es_point_within(calling->at, i + 1));
    }
    if (!es_is_in_memory(es_type_of(run->analysis, callee->result)))
        call.into = NULL;
    else if (!call.into)
        call.into = scratch_with(run, state, es_undefined(), es_point_within(calling->at, 0));
    return call;
}

const es_function *es_constructor_from(es_analysis *analysis, const es_type *type, const es_operand *source)
{
    const es_functions *members = es_special_members(analysis, type->key);
    const es_function *found = NULL;

    for (uint32_t i = 0; members && i < members->count; i++) {
        const es_function *member = members->items[i];

        if (member->kind == ES_FUNCTION_CONSTRUCTOR &&
            (member->special == ES_SPECIAL_MOVE ? source->is_rvalue && !source->is_const
                                                : member->special == ES_SPECIAL_COPY && !found))
            found = member;
    }
    return found;
}

/* Adds the exceptions from initialising a parameter of class type: those of its copy or move constructor or, for a
 * conversion, a possible allocation failure. */
static void throw_while_passing(es_run *run, const es_state *state, const es_type *parameter, const es_operand *source,
                                es_point at, es_exits *out)
{
    const es_type *target_type = es_is_reference(parameter) ? es_type_of(run->analysis, parameter->target) : parameter;

    es_operand passed = unwrapped(run, state, *source, parameter);

    source = &passed;
    if (!target_type || target_type->kind != ES_TYPE_CLASS || !source->type)
        return;
    if (!es_derives_from(run->analysis, source->type, target_type)) {
        const es_traits *traits = es_type_traits(run->analysis, target_type);

        if (!traits->is_modelled)
            es_run_assume(run, (es_assumption){.kind = ES_ASSUMPTION_CONSTRUCT,
                                               es_intern_printf("the conversion to %s", target_type->name),
                                               at.trace,
                                               NULL});
        if (!traits->is_pointer_like && target_type->destructor && !run->analysis->settings.allocation_terminates)
            es_exit_throw(run, out, es_state_copy(run->arena, state), es_allocation_failure(at));
        return;
    }
    const es_function *constructor =
        target_type == parameter ? es_constructor_from(run->analysis, target_type, source) : NULL;
    if (constructor && !constructor->is_noexcept) {
        es_state *trial = es_state_copy(run->arena, state);
        es_exits exits = {0};

        es_call_with(run, trial, constructor, scratch_with(run, trial, es_undefined(), at),
                     &(es_calling){source, 1, .at = es_point_within(at, 1)}, &exits);
        es_exits_take(run, out, &(es_exits){.thrown = exits.thrown});
    }
}

void es_call_with(es_run *run, es_state *state, const es_function *callee, const es_term *object,
                  const es_calling *calling, es_exits *out)
{
    uint32_t first = callee->kind != ES_FUNCTION_FREE && object;

    for (uint32_t i = 0; !calling->matches_types && i < calling->count && first + i < callee->parameters.count; i++)
        if (callee->kind != ES_FUNCTION_CONSTRUCTOR)
            throw_while_passing(run, state, es_type_of(run->analysis, callee->parameters.items[first + i].type),
                                &calling->operands[i], es_point_within(calling->at, 32 + i), out);
    es_invocation call = invocation_of(run, state, callee, object, calling);
    es_exits exits = {0};

    es_invoke(run, state, &call, &exits);
    ES_EACH(returned, &exits.returned) {
        if (call.into && call.into != calling->into)
            es_let_escape(*returned, es_peek(*returned, es_deref(call.into)), false);
        /* The callable's result is converted to the class that the library expects. */
        if (calling->into && !call.into)
            es_store(run, *returned, es_deref(calling->into),
                     es_points_to((*returned)->value ? (*returned)->value : es_any()), (es_storing){.at = calling->at});
    }
    es_exits_take(run, out, &exits);
}
