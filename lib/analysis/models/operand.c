/* What the operands of a model's steps stand for. */
#include "analysis/models/model.h"
#include "analysis/query/policy.h"

const es_type *es_element_type(es_analysis *analysis, const es_type *type)
{
    if (type && (type->kind == ES_TYPE_POINTER || type->kind == ES_TYPE_ARRAY))
        return es_type_of(analysis, type->target);
    if (!type || !es_type_traits(analysis, type)->is_modelled || !type->arguments.count)
        return NULL;
    if (es_class_acts_as(analysis, type, ES_CLASS_MIXED))
        return NULL;
    const es_type *first = es_type_of(analysis, type->arguments.items[0]);
    bool is_wrapped = first && (first->kind == ES_TYPE_ARRAY
                                    ? es_type_traits(analysis, type)->is_pointer_like
                                    : first->kind == ES_TYPE_POINTER && es_type_traits(analysis, type)->wraps);
    return is_wrapped ? es_type_of(analysis, first->target) : first;
}

const es_term *es_result_scratch(const es_invocation *call)
{
    return es_scratch(es_id_within(call->at.id, ES_OPERAND_RESULT));
}

/* The class that the function is about: its own, else its result's, else its first argument's. */
static const es_type *subject_of(const es_modelling *m)
{
    const es_function *callee = m->call->callee;
    const es_type *result = es_type_of(m->run->analysis, callee->result);

    if (callee->kind != ES_FUNCTION_FREE)
        return es_type_of(m->run->analysis, callee->owner);
    return es_is_in_memory(result) ? result : es_argument_operand(m->run, m->call, 0).type;
}

/* The alternative of a variant that the callee selects: the type that its result refers to, or that it is given, if the
 * variant has that once. holds_alternative has that type and then the variant as its template arguments. */
static const es_term *alternative_of(const es_modelling *m)
{
    es_analysis *analysis = m->run->analysis;
    const es_function *callee = m->call->callee;
    const es_type *result = es_type_of(analysis, callee->result);
    const es_type *variant = es_argument_operand(m->run, m->call, 0).type;
    const es_type *given = es_argument_operand(m->run, m->call, 1).type;
    uint32_t count = 0;

    if (!result || result->kind == ES_TYPE_BOOL)
        return callee->arguments.count == 2 ? es_named(ES_TYPE_TAG, callee->arguments.items[0], 0) : es_any();
    if (variant && variant->kind == ES_TYPE_POINTER)
        variant = es_type_of(analysis, variant->target);
    es_name wanted = result->target && variant && result->target != variant->key ? result->target
                     : given                                                     ? given->key
                                                                                 : NULL;
    for (uint32_t i = 0; variant && i < variant->arguments.count; i++)
        count += variant->arguments.items[i] == wanted;
    return count == 1 ? es_named(ES_TYPE_TAG, wanted, 0) : es_any();
}

static es_operand base_operand(const es_modelling *m, const es_step_operand *operand, int offset)
{
    const es_invocation *call = m->call;
    es_analysis *analysis = m->run->analysis;
    const es_term *scratch = es_scratch(es_id_within(call->at.id, operand->base));

    switch (operand->base) {
    case ES_OPERAND_THIS:
        return es_argument_operand(m->run, call, 0);
    case ES_OPERAND_ARGUMENT:
    case ES_OPERAND_ARGUMENTS:
        return es_argument_operand(m->run, call,
                                   operand->index < 0 ? call->count - 1
                                                      : (uint32_t)(operand->index + offset) +
                                                            (call->callee->kind != ES_FUNCTION_FREE));
    case ES_OPERAND_RESULT:
        return (es_operand){.place = call->into ? es_deref(call->into) : scratch,
                            .type = es_type_of(analysis, call->callee->result)};
    case ES_OPERAND_IT:
        return (es_operand){.place = scratch, .type = es_element_type(analysis, subject_of(m))};
    case ES_OPERAND_SPARE:
        return (es_operand){.place = scratch};
    case ES_OPERAND_WORLD:
        return (es_operand){.place = es_world()};
    case ES_OPERAND_NUMBER:
        return (es_operand){.value = es_constant(operand->index)};
    case ES_OPERAND_NOTHING:
        return (es_operand){.value = es_constant(0)};
    case ES_OPERAND_NPOS:
        return (es_operand){.value = es_constant(INT64_MAX - 1)};
    case ES_OPERAND_ALTERNATIVE:
        return (es_operand){.value = alternative_of(m)};
    case ES_OPERAND_SOME:
    case ES_OPERAND_WORD:
        break;
    }
    return (es_operand){.value = es_any()};
}

static const es_type *pair_member_type(const es_modelling *m, const es_type *type, uint32_t index)
{
    if (es_class_is(m->run->analysis, type, ES_CLASS_PAIR) && type->fields.count == 2)
        return es_type_of(m->run->analysis, type->fields.items[index].type);
    const es_type *map = subject_of(m);
    if (type || !map || es_element_type(m->run->analysis, map) || map->arguments.count < 2)
        return NULL;
    return es_type_of(m->run->analysis, map->arguments.items[index]);
}

static es_operand select_part(const es_modelling *m, const es_state *state, es_operand from, es_selector selector)
{
    es_operand to = {
        .type = es_element_type(m->run->analysis, from.type), .is_const = from.is_const, .is_rvalue = from.is_rvalue};

    if (selector == ES_SELECT_TARGET || selector == ES_SELECT_RANGE) {
        const es_term *pointer = es_operand_value(m->run, state, from);

        /* A user-defined iterator points wherever the pointers in it do. */
        if (pointer->kind == ES_STORE)
            pointer = es_points_to(pointer);
        to.place = es_deref(selector == ES_SELECT_RANGE ? es_offset(pointer, es_any()) : pointer);
        to.is_const = from.type && !es_type_traits(m->run->analysis, from.type)->writes_through &&
                      !es_type_traits(m->run->analysis, from.type)->is_plain;
        to.is_rvalue = false;
        return to;
    }
    if (!from.place)
        return (es_operand){.value = es_any()};
    const es_term *content = es_content_of(from.place);
    const es_term *size =
        selector == ES_SELECT_LAST || selector == ES_SELECT_END ? es_size(es_peek(state, content)) : NULL;
    switch (selector) {
    case ES_SELECT_FIRST:
    case ES_SELECT_LAST:
    case ES_SELECT_END:
        to.place =
            es_part(content, size ? es_add(size, es_constant(selector == ES_SELECT_END ? 0 : -1)) : es_constant(0));
        break;
    case ES_SELECT_STOP:
        to.place = es_part(content, es_leaf(ES_END, 0));
        break;
    case ES_SELECT_HELD:
        to.place = es_part(content, es_builtin(ES_SLOT_HELD));
        break;
    case ES_SELECT_TAG:
        return (es_operand){.place = es_part(content, es_builtin(ES_SLOT_TAG))};
    case ES_SELECT_ROOM:
        return (es_operand){.place = es_part(from.place, es_builtin(ES_SLOT_ROOM))};
    case ES_SELECT_FIELD0:
    case ES_SELECT_FIELD1:
        to.place = es_part(from.place, es_builtin(selector == ES_SELECT_FIELD0 ? ES_SLOT_FIRST : ES_SLOT_SECOND));
        to.type = pair_member_type(m, from.type, selector == ES_SELECT_FIELD1);
        break;
    default:
        to.place = es_part(content, es_any());
        break;
    }
    return to;
}

static es_operand operand_of(const es_modelling *m, const es_state *state, const es_step_operand *written, int offset)
{
    es_operand operand = base_operand(m, written, offset);
    const es_term *container = NULL;

    for (uint8_t i = 0; i < written->selector_count; i++) {
        container = written->selectors[i] == ES_SELECT_END && operand.place ? es_content_of(operand.place) : NULL;
        operand = select_part(m, state, operand, written->selectors[i]);
    }
    if (!written->is_address)
        return operand;
    const es_term *address = operand.place ? es_address(operand.place) : operand.value;
    /* If the container may have been clobbered, so may its end. */
    int64_t clobberer = container ? es_clobbered_by(state, container, NULL) : 0;
    return (es_operand){.value = clobberer ? es_maybe_clobbered(clobberer, address) : address};
}

es_operand es_step_operand_at(const es_modelling *m, const es_state *state, uint32_t index)
{
    return operand_of(m, state, &m->step->operands[index], 0);
}

const es_term *es_step_operand_value(const es_modelling *m, const es_state *state, uint32_t index)
{
    return es_operand_value(m->run, state, es_step_operand_at(m, state, index));
}

es_operands es_step_operands_from(const es_modelling *m, const es_state *state, uint32_t first)
{
    int arguments = (int)m->call->count - (m->call->callee->kind != ES_FUNCTION_FREE);
    es_operands operands = {0};

    for (uint32_t i = first; i < m->step->operand_count; i++) {
        const es_step_operand *operand = &m->step->operands[i];
        int count = operand->base == ES_OPERAND_ARGUMENTS
                        ? arguments - operand->index
                        : operand->base != ES_OPERAND_ARGUMENT || operand->index < arguments;

        for (int offset = 0; offset < count; offset++)
            ES_PUSH(m->run->arena, &operands, operand_of(m, state, operand, offset));
    }
    return operands;
}

const es_term *es_operand_whole(es_run *run, const es_state *state, es_operand operand)
{
    return operand.place && es_operand_place(run, operand) != operand.place ? es_read(state, operand.place, NULL)
                                                                            : es_operand_value(run, state, operand);
}

void es_operand_set(const es_modelling *m, es_state *state, es_operand operand, const es_term *value)
{
    const es_term *place = es_operand_place(m->run, operand);

    if (place && place == operand.place && operand.type && operand.type->kind == ES_TYPE_CLASS)
        es_store_object(m->run, state, place, value, operand.type, m->at);
    else if (place)
        es_store(m->run, state, place, value,
                 (es_storing){.at = m->at, .type = operand.type && place == operand.place ? operand.type->key : NULL});
}
