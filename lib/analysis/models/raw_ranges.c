/* The step of a model that builds a range of objects in raw storage. */
#include "analysis/exec/placement.h"
#include "analysis/models/callbacks.h"

es_state *es_step_place(const es_modelling *m, es_state *state)
{
    es_operand first = es_step_operand_at(m, state, 0);
    const es_term *start = es_operand_value(m->run, state, first);
    const es_term *count = es_difference(es_step_operand_value(m, state, 2), es_step_operand_value(m, state, 1));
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
