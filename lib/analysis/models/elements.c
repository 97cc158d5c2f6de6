/* The steps of a model that run callbacks on any number of elements. */
#include "analysis/models/callbacks.h"
#include "analysis/query/policy.h"

/* All that the step's first `count` operands point to. */
static const es_term *elements_of(const es_modelling *m, const es_state *state, uint32_t count)
{
    es_operands operands = es_step_operands_from(m, state, 0);
    const es_term *all = es_any();

    for (uint32_t i = 0; i < operands.count && i < count; i++) {
        const es_operand *operand = &operands.items[i];

        all = es_points_to_either(all, operand->place ? es_address(operand->place) : operand->value);
    }
    return all;
}

static bool is_code_pointer(es_analysis *analysis, const es_type *type)
{
    return type && type->kind != ES_TYPE_CLASS &&
           (es_is_callable(analysis, type) || type->kind == ES_TYPE_MEMBER_POINTER);
}

static bool has_constructing_step(const es_steps *all)
{
    ES_EACH(step, &all->steps)
        if (step->verb == ES_VERB_HOOKS || step->verb == ES_VERB_TRANSFERS || step->verb == ES_VERB_COPY ||
            step->verb == ES_VERB_MAKE)
            return true;
    return false;
}

static es_state *run_any(const es_modelling *m, es_state *state, unsigned kinds)
{
    es_analysis *analysis = m->run->analysis;
    const es_type *owner = es_type_of(analysis, m->call->callee->owner);
    es_rounds r = {.callbacks = es_callbacks_of(m, kinds),
                   .operands = es_model_arguments(m),
                   .elements = elements_of(m, state, UINT32_MAX),
                   .destination = elements_of(m, state, 1)};

    if (kinds & ES_CALLBACK_CONSULTS) {
        ES_EACH(operand, &r.operands)
            if (is_code_pointer(analysis, operand->type) &&
                (!owner || !owner->arguments.count || operand->type->key != owner->arguments.items[0]))
                ES_PUSH(m->run->arena, &r.pointers, *operand);
        /* A container may store a function pointer as its comparison, which is the template argument before the
         * allocator. */
        if (owner && owner->arguments.count > 2 &&
            is_code_pointer(analysis, es_type_of(analysis, owner->arguments.items[owner->arguments.count - 2])))
            ES_PUSH(m->run->arena, &r.pointers, (es_operand){.value = es_any()});
    }
    state = es_rounds_run(m, state, &r);
    es_poke(m->run->arena, state, es_scratch(es_id_within(m->call->at.id, ES_OPERAND_SPARE)), r.built, true);
    return state;
}

es_state *es_model_construct(const es_modelling *m, es_state *state, const es_term **built)
{
    es_rounds r = {.callbacks = es_callbacks_of(m, ES_CALLBACK_CONSTRUCTS),
                   .operands = es_model_arguments(m),
                   .elements = es_any()};

    state = es_rounds_run(m, state, &r);
    *built = r.built;
    ES_EACH(operand, &r.operands)
        *built = es_points_to_either(*built, es_operand_value(m->run, state, *operand));
    return state;
}

/* A copy holds the same values, unless the elements own something: then it owns separate copies. */
static es_state *copy(const es_modelling *m, es_state *state)
{
    es_operand source = es_step_operand_at(m, state, 1);
    const es_term *content = es_operand_value(m->run, state, source);
    es_rounds r = {.callbacks = es_callbacks_of(m, ES_CALLBACK_CONSTRUCTS | ES_CALLBACK_CONSULTS),
                   .elements = es_any()};
    uint32_t count = 0;

    ES_EACH(callback, &r.callbacks)
        if (es_callback_kinds(*callback) != ES_CALLBACK_CONSULTS ||
            strcmp(es_unqualified((*callback)->name), "operator()") != 0 ||
            !es_class_is(m->run->analysis, source.type, ES_CLASS_FUNCTION))
            r.callbacks.items[count++] = *callback;
    r.callbacks.count = es_is_constant(content, 0) ? 0 : count;
    if (source.place)
        r.elements = es_points_to(es_address(es_part(es_content_of(source.place), es_any())));
    state = es_rounds_run(m, state, &r);
    if (r.built->flags & ES_HAS_FRESH)
        content = es_store_term(es_appended(es_constant(0), es_size(content), r.built), es_builtin(ES_SLOT_TAG),
                                es_project(content, es_builtin(ES_SLOT_TAG)));
    es_operand_set(m, state, es_step_operand_at(m, state, 0), content);
    return state;
}

es_state *es_step_elements(const es_modelling *m, es_state *state)
{
    switch (m->step->verb) {
    case ES_VERB_PLACE:
        return es_step_place(m, state);
    case ES_VERB_COPY:
        return copy(m, state);
    case ES_VERB_REHEARSE: {
        es_functions callbacks = es_callbacks_of(m, ES_CALLBACK_CONSULTS);

        ES_EACH(callback, &callbacks)
            es_callback_throw_only(m, state, *callback);
        return state;
    }
    case ES_VERB_COMPARISONS:
        state = run_any(m, state, ES_CALLBACK_CONSULTS);
        if (!has_constructing_step(m->steps))
            es_callbacks_throw_from_passing(m, state);
        return state;
    case ES_VERB_TRANSFERS:
        return run_any(m, state, ES_CALLBACK_CONSTRUCTS | ES_CALLBACK_ASSIGNS);
    default:
        return run_any(m, state, ES_CALLBACK_CONSTRUCTS | ES_CALLBACK_ASSIGNS | ES_CALLBACK_CONSULTS);
    }
}
