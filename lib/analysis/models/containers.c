/* The steps of a model that work on a container's content. */
#include "analysis/models/model.h"
#include "analysis/query/policy.h"

static const es_term *room_of(es_operand container)
{
    return es_part(container.place, es_builtin(ES_SLOT_ROOM));
}

static const es_term *count_at(const es_modelling *m, const es_state *state, uint32_t index)
{
    return es_name_value(es_unclobbered(es_step_operand_value(m, state, index)), m->at.id, ES_PLAIN | ES_NONNEGATIVE);
}

static const es_write *written_alias(const es_state *state, const es_term *content)
{
    ES_EACH(write, &state->writes)
        if (write->place != content && es_ends_in(write->place, ES_SLOT_CONTENT) &&
            es_may_alias(state, content, NULL, write->place, NULL))
            return write;
    return NULL;
}

static void assume_separate_room(const es_modelling *m, const es_state *state, const es_term *content)
{
    if (written_alias(state, content))
        es_run_assume(
            m->run, (es_assumption){.kind = ES_ASSUMPTION_ROOM, es_describe_place(m->run, content), m->at.trace, NULL});
}

/* Makes room for `size` elements, unless that is known to be there. */
static es_state *make_room(const es_modelling *m, es_state *state, es_operand container, const es_term *size)
{
    const es_term *spare = es_subtract(es_peek(state, room_of(container)), es_unclobbered(size));
    es_state *growing = es_state_copy(m->run->arena, state);

    if (!es_assume(m->run->arena, &growing->constraints, es_relate(ES_IS_NOT_NEGATIVE, spare), false)) {
        assume_separate_room(m, state, es_content_of(container.place));
        return state;
    }
    /* If an alias may have been written, capacity that a caller has reserved cannot be relied on either. */
    if (written_alias(state, es_content_of(container.place)))
        growing = es_state_copy(m->run->arena, state);
    if (m->step->verb == ES_VERB_RELOCATE) {
        es_model_fail_to_relocate(m, growing, container);
        return state;
    }
    uint64_t calls = m->run->calls;
    growing = es_model_relocate(m, es_model_allocate(m, growing, size), container);
    return m->run->calls == calls ? state : es_join_all(m->run, state, &(es_states){&growing, 1, 0});
}

static bool is_earlier_content(const es_term *content, const es_term *earlier)
{
    for (; content != earlier && (content->kind == ES_APPENDED || content->kind == ES_PUSHED); content = content->a)
        continue;
    return content == earlier;
}

static const es_term *without_narrowing(es_rewriter *self, const es_term *term)
{
    return term->kind == ES_OPERATION && term->op == ES_NARROW ? es_rewrite(self, term->a) : NULL;
}

/* A size that was saved in a narrower integer truncates to the earlier content, if it did fit there. */
static const es_term *size_to_restore(const es_modelling *m, es_state *state, es_operand container, const es_term *size)
{
    const es_term *content = es_peek(state, es_content_of(container.place));
    const es_term *whole = es_rewrite(&(es_rewriter){.replace = without_narrowing, .mask = ES_INHERITED}, size);

    if (whole == size || !is_earlier_content(content, es_resized(&state->constraints, content, whole, es_any())))
        return size;
    es_assumptions_add(
        m->run->arena, &state->assumptions,
        (es_assumption){.kind = ES_ASSUMPTION_FITS, es_describe_place(m->run, container.place), m->at.trace, NULL});
    return whole;
}

static es_state *resize(const es_modelling *m, es_state *state, es_operand container)
{
    const es_term *content = es_peek(state, es_content_of(container.place));
    const es_term *size = size_to_restore(m, state, container, count_at(m, state, 1));
    const es_term *filler = es_any();
    es_storing how = {.at = m->at,
                      .is_crossed =
                          es_may_miss_undo(state, es_content_of(container.place), es_step_operand_value(m, state, 1))};

    if (!is_earlier_content(content, es_resized(&state->constraints, content, size, filler))) {
        es_state *growing = es_state_copy(m->run->arena, state);
        const es_term *grows =
            es_relate(ES_IS_NOT_NEGATIVE, es_subtract(size, es_add(es_size(content), es_constant(1))));

        if (es_assume(m->run->arena, &growing->constraints, grows, true) &&
            (growing = make_room(m, growing, container, size)) && (growing = es_model_construct(m, growing, &filler)))
            state = es_join_all(m->run, state, &(es_states){&growing, 1, 0});
    }
    es_store(m->run, state, es_content_of(container.place), es_resized(&state->constraints, content, size, filler),
             how);
    return state;
}

/* The index or key that an iterator into `content` has; ANY when that is not known. */
static const es_term *position_of(const es_modelling *m, const es_state *state, uint32_t index, const es_term *content)
{
    const es_term *element = es_deref(es_step_operand_value(m, state, index));

    return element->kind == ES_PART && element->a == content ? element->b : es_any();
}

static const es_term *erased_at(const es_modelling *m, const es_state *state, es_operand container)
{
    const es_term *place = es_content_of(container.place);
    const es_term *content = es_peek(state, place);
    const es_term *from = position_of(m, state, 1, place);
    const es_term *size = es_size(content);

    if (m->step->operand_count == 3) {
        bool is_to_end = es_is_zero(&state->constraints, es_subtract(position_of(m, state, 2, place), size));

        return is_to_end && es_is_exact(from) ? es_resized(&state->constraints, content, from, es_any())
                                              : es_points_to(content);
    }
    for (const es_term *layer = content; layer->kind == ES_INSERTED; layer = layer->a)
        if (layer->b == from)
            return es_erased(content, from);
    if (content->kind == ES_PUSHED && !content->op &&
        es_is_zero(&state->constraints, es_subtract(es_size(content->a), from)))
        return content->a;
    return es_points_to(content);
}

/* A key that is copied from another element would seem to hold pointers if the rest of that element can. */
static const es_term *with_plain_key(es_analysis *analysis, const es_type *container, const es_term *element)
{
    const es_term *first = es_builtin(ES_SLOT_FIRST);

    if (element->kind != ES_STORE || !es_class_is(analysis, container, ES_CLASS_KEYED) || !container->arguments.count ||
        !(es_type_flags(analysis, container->arguments.items[0]) & ES_PLAIN) ||
        es_points_to(es_project(element, first))->kind == ES_ANY)
        return element;
    return es_update(element, &first, 1, es_any(), false);
}

static const es_term *new_content(const es_modelling *m, const es_state *state, es_operand container)
{
    const es_term *content = es_read(state, es_content_of(container.place), NULL);
    es_verb verb = m->step->verb;
    bool has_element = verb == ES_VERB_PUSH || verb == ES_VERB_PUSH_FRONT || m->step->operand_count == 3;
    const es_term *element =
        has_element && verb != ES_VERB_ERASE_AT
            ? es_operand_whole(m->run, state, es_step_operand_at(m, state, m->step->operand_count - 1U))
            : es_any();

    switch (verb) {
    case ES_VERB_PUSH:
    case ES_VERB_PUSH_FRONT:
        return es_pushed(content, element, verb == ES_VERB_PUSH_FRONT);
    case ES_VERB_EXTEND:
        return es_appended(content, count_at(m, state, 1), es_points_to(element));
    case ES_VERB_POP:
    case ES_VERB_POP_FRONT:
        return es_popped(&state->constraints, content, verb == ES_VERB_POP_FRONT);
    case ES_VERB_INSERT:
        return es_inserted(content, es_step_operand_value(m, state, 1),
                           with_plain_key(m->run->analysis, container.type, element));
    case ES_VERB_ERASE:
        return es_erased(content, es_step_operand_value(m, state, 1));
    default:
        return erased_at(m, state, container);
    }
}

/* Steps whose first operand takes a result, and whose second is the container. */
static void query(const es_modelling *m, es_state *state)
{
    es_operand container = es_step_operand_at(m, state, 1);
    const es_term *result = es_any();

    if (m->step->verb == ES_VERB_SIZE) {
        const es_term *content = es_operand_value(m->run, state, container);

        /* No count of elements is negative, whatever a loop has subtracted from it. */
        if (es_object_base(content)->kind == ES_APPENDED)
            es_assume(m->run->arena, &state->constraints, es_relate(ES_IS_NOT_NEGATIVE, es_object_base(content)->b),
                      true);
        result = es_size(content);
        if (result->kind == ES_SUM && es_may_exceed(&state->constraints, result, ES_MAX_SIZE_BITS))
            es_assume_range(m->run->arena, &state->constraints, result,
                            (es_range){INT64_MIN, (int64_t)1 << ES_COUNT_BITS, 0, false});
    } else if (m->step->verb == ES_VERB_AT && container.place) {
        result = es_address(es_part(es_content_of(container.place), es_step_operand_value(m, state, 2)));
    } else if (container.place) {
        /* The size of a content of which nothing is known, so that twice a capacity does not wrap around. */
        result = es_size(es_symbol_of(m->at.id, es_any(), 0));
        es_assume(
            m->run->arena, &state->constraints,
            es_relate(ES_IS_NOT_NEGATIVE, es_subtract(result, es_size(es_peek(state, es_content_of(container.place))))),
            true);
        es_poke(m->run->arena, state, room_of(container), result, false);
    }
    es_operand_set(m, state, es_step_operand_at(m, state, 0), result);
}

es_state *es_step_containers(const es_modelling *m, es_state *state)
{
    es_operand container = es_step_operand_at(m, state, 0);

    if (es_verb_group_of(m->step->verb) == ES_GROUP_CONTAINER_QUERY) {
        query(m, state);
        return state;
    }
    if (!container.place)
        return state;
    /* The elements that are cut off are destroyed. */
    if (m->step->verb == ES_VERB_RESIZE || m->step->verb == ES_VERB_ERASE_AT)
        es_model_abandon(m, state,
                         (es_operand){.place = es_part(es_content_of(container.place), es_any()),
                                      .type = es_element_type(m->run->analysis, container.type)});
    switch (m->step->verb) {
    case ES_VERB_RESERVE:
        state = make_room(m, state, container, count_at(m, state, 1));
        es_store(m->run, state, room_of(container), count_at(m, state, 1), (es_storing){.at = m->at});
        return state;
    case ES_VERB_GROW:
    case ES_VERB_RELOCATE:
        return make_room(
            m, state, container,
            es_add(es_size(es_peek(state, es_content_of(container.place))), es_step_operand_value(m, state, 1)));
    case ES_VERB_REHASH:
        es_model_rehash(m, state, container);
        return state;
    case ES_VERB_RESIZE:
        return resize(m, state, container);
    default:
        es_store(m->run, state, es_content_of(container.place), new_content(m, state, container),
                 (es_storing){.at = m->at});
        return state;
    }
}
