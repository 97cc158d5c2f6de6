/* The steps of a model that build a range of objects in raw storage, or copy one range to another. */
#include "analysis/exec/placement.h"
#include "analysis/exec/transfer.h"
#include "analysis/models/callbacks.h"
#include "analysis/query/policy.h"

/* An operand, or the pointer inside it if it is a move iterator around one. */
static es_operand unwrapped(const es_modelling *m, const es_state *state, uint32_t index)
{
    es_analysis *analysis = m->run->analysis;
    es_operand operand = es_step_operand_at(m, state, index);

    if (!operand.place || !es_class_is(analysis, operand.type, ES_CLASS_CONSUMING) || operand.type->fields.count != 1)
        return operand;
    const es_field *field = operand.type->fields.items;
    const es_type *inner = es_type_of(analysis, field->type);

    if (!inner || inner->kind != ES_TYPE_POINTER || !operand.type->arguments.count ||
        operand.type->arguments.items[0] != inner->key)
        return operand;
    return (es_operand){.place = es_part(operand.place, es_field_slot(analysis, field->key)), .type = inner};
}

/* How far operand `last` is from operand `first`. */
static const es_term *distance(const es_modelling *m, const es_state *state, uint32_t first, uint32_t last)
{
    return es_difference(es_operand_value(m->run, state, unwrapped(m, state, last)),
                         es_operand_value(m->run, state, unwrapped(m, state, first)));
}

static const es_type *pointed_to(es_analysis *analysis, const es_type *type)
{
    return type && type->kind == ES_TYPE_POINTER ? es_type_of(analysis, type->target) : NULL;
}

es_carried es_step_carry(const es_modelling *m, const es_state *state)
{
    if (!m->entry)
        return (es_carried){0};
    const es_type *element = pointed_to(m->run->analysis, es_step_operand_at(m, state, 0).type);
    const es_type *bound = es_step_operand_at(m, state, 2).type;
    es_operand source = unwrapped(m, state, 1);

    if (!element || !bound || element != pointed_to(m->run->analysis, source.type))
        return (es_carried){0};
    es_carried carried = {
        es_deref(es_step_operand_value(m, state, 0)), es_deref(es_operand_value(m->run, state, source)),
        es_unclobbered(bound->kind == ES_TYPE_INTEGER ? es_step_operand_value(m, state, 2) : distance(m, state, 1, 2)),
        .type = element->kind == ES_TYPE_VOID || es_is_byte(element->key) ? NULL : element->key,
        .is_bitwise = element->kind != ES_TYPE_CLASS};

    es_transfer_open_window(m->run, carried.to, carried.count);
    es_transfer_open_window(m->run, carried.from, carried.count);
    /* Within one array, the first window that is found would stand for both. */
    if (es_root(carried.to) == es_root(carried.from) && es_is_element(carried.to))
        ES_PUSH(m->run->arena, &m->run->windows, (es_slice){carried.to->a, es_any(), es_any()});
    return es_trace_to_entry(m->entry, &carried) ? carried : (es_carried){0};
}

es_state *es_step_place(const es_modelling *m, es_state *state)
{
    es_operand first = es_step_operand_at(m, state, 0);
    const es_term *start = es_operand_value(m->run, state, first);
    const es_term *count = distance(m, state, 1, 2);
    const es_type *element = es_element_type(m->run->analysis, first.type);
    const es_term *pointers = es_points_to(es_peek(state, es_scratch(es_id_within(m->call->at.id, ES_OPERAND_SPARE))));
    es_operands arguments = es_model_arguments(m);

    /* The new objects may hold whatever their sources do. */
    ES_EACH(argument, &arguments) {
        const es_term *value = es_operand_value(m->run, state, *argument);

        if (argument->type == element)
            pointers = es_points_to_either(pointers, value);
        else if (value != start && argument->type && argument->type->kind != ES_TYPE_INTEGER)
            pointers =
                es_points_to_either(pointers, es_peek(state, es_deref(es_offset(es_points_to(value), es_any()))));
    }
    if (start->kind == ES_STORE)
        start = es_points_to(start);
    es_store(m->run, state, es_deref(es_offset(start, es_any())), pointers, (es_storing){.at = m->at, .is_raw = true});
    if (element && element->destructor)
        es_placement_count(m->run, state, start, count, m->at);
    es_operand_set(m, state,
                   (es_operand){.place = m->call->into ? es_deref(m->call->into) : es_result_scratch(m->call),
                                .type = m->call->into ? first.type : NULL},
                   es_offset(start, count));
    return state;
}
