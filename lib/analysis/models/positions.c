/* The steps of a model that work out where an iterator points. */
#include "analysis/models/model.h"

/* An iterator into a container of nodes counts its steps from the first element, so that a loop is seen to turn once
 * for each. The count holds for one content only. */
static const es_term *first_node(const es_state *state, es_operand container)
{
    const es_term *place = es_content_of(container.place);
    const es_term *content = es_object_base(es_read(state, place, NULL));

    return es_address(es_part(place, content->flags & ES_HAS_MAYBE_CLOBBERED
                                         ? es_any()
                                         : es_operation(ES_FIRST_NODE, content, es_constant(0))));
}

static const es_term *next_node(const es_state *state, const es_term *iterator)
{
    const es_term *element = es_deref(iterator);
    bool is_counted =
        iterator->kind == ES_ADDRESS && element->kind == ES_PART && es_is_index(element->b) && es_is_exact(element) &&
        !state->clobber &&
        es_term_contains(element->b,
                         es_operation(ES_FIRST_NODE, es_object_base(es_peek(state, element->a)), es_constant(0)));

    return es_offset(iterator, is_counted ? es_constant(1) : es_any());
}

/* Where a search of a whole sequence finds the address of an object that this function has created. Only this function
 * can have put it there. ANY when that cannot be told. */
static const es_term *position_of_new(const es_state *state, const es_term *from, const es_term *to,
                                      const es_term *sought)
{
    const es_cell *cell = sought->kind == ES_ADDRESS ? es_state_find(state, es_root(sought->a)) : NULL;

    if (!cell || cell->root->kind != ES_FRESH || cell->is_exposed || !es_is_exact(sought) || from->kind != ES_PART ||
        !es_is_constant(from->b, 0) || !es_ends_in(from->a, ES_SLOT_CONTENT))
        return es_any();
    const es_term *content = es_peek(state, from->a);
    const es_term *position = es_size(content);
    if (!es_is_exact(position) || to != es_part(from->a, position))
        return es_any();
    for (; content->kind == ES_PUSHED && !content->op && es_is_exact(content->c); content = content->a)
        if (content->c == sought)
            position = es_size(content->a);
    return content->flags & (ES_INEXACT | ES_HAS_SYMBOL) || es_term_contains(content, cell->root) ? es_any() : position;
}

static const es_term *located(const es_modelling *m, const es_state *state)
{
    const es_term *first = es_step_operand_value(m, state, 1);

    return es_offset(first, position_of_new(state, es_deref(first), es_deref(es_step_operand_value(m, state, 2)),
                                            es_step_operand_value(m, state, 3)));
}

es_state *es_step_positions(const es_modelling *m, es_state *state)
{
    const es_term *position = es_any();

    if (m->step->verb == ES_VERB_LOCATE)
        position = located(m, state);
    else if (m->step->verb == ES_VERB_ADVANCE)
        position = next_node(state, es_step_operand_value(m, state, 0));
    else if (es_step_operand_at(m, state, 1).place)
        position = first_node(state, es_step_operand_at(m, state, 1));
    es_operand_set(m, state, es_step_operand_at(m, state, 0), position);
    return state;
}
