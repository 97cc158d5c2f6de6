/* What happens when a library function needs more room: it allocates, moves the elements over, or hashes them anew. */
#include "analysis/models/callbacks.h"
#include "analysis/query/policy.h"
#include "base/limits.h"

const es_type *es_allocator_of(es_analysis *analysis, const es_type *container)
{
    if (!es_type_traits(analysis, container)->is_modelled || container->arguments.count < 2)
        return NULL;
    return es_type_of(analysis, container->arguments.items[container->arguments.count - 1]);
}

static const es_allocator_rule *allocator_rule(es_analysis *analysis, const es_type *type)
{
    const es_allocator_rule *rule = es_type_traits(analysis, type)->allocator;

    return rule ? rule : es_type_traits(analysis, es_allocator_of(analysis, type))->allocator;
}

es_state *es_model_allocate(const es_modelling *m, es_state *state, const es_term *count)
{
    es_run *run = m->run;
    const es_function *callee = m->call->callee;
    const es_allocator_rule *rule =
        allocator_rule(run->analysis, es_type_of(run->analysis, callee->owner ? callee->owner : callee->result));
    es_functions allocators = es_callbacks_of(m, ES_CALLBACK_ALLOCATES);

    ES_EACH(callback, &allocators)
        rule = rule ? rule : es_type_traits(run->analysis, es_type_of(run->analysis, (*callback)->owner))->allocator;
    if (rule)
        es_run_rule(run, m->at, &rule->origin, callee->name);
    if (rule ? !rule->terminates : !run->analysis->settings.allocation_terminates) {
        es_thrown thrown[2] = {es_allocation_failure(m->at)};
        uint32_t kinds = 1;

        state = es_call_new_handlers(run, state, m->at, m->out);
        if (count && es_is_exact(count) && es_may_exceed(&state->constraints, count, ES_MAX_SIZE_BITS))
            thrown[kinds++] =
                (es_thrown){.cause = ES_CAUSE_ALLOCATION, .name = es_intern("std::length_error"), .trace = m->at.trace};
        es_exit_throw_one_of(run, m->out, es_state_copy(run->arena, state), thrown, kinds);
    }
    /* A container's allocator is not told apart from others, so it stands for any observable object. */
    es_rounds r = {.callbacks = allocators, .elements = es_points_to(es_unknown_pointer())};
    return rule ? state : es_rounds_run(m, state, &r);
}

/* [vector.modifiers]: elements are copied if moving may throw. NULL if no code runs. */
static const es_function *relocator_of(const es_modelling *m, es_operand container)
{
    const es_type *element = es_element_type(m->run->analysis, container.type);
    es_functions all = es_callbacks_of(m, ES_CALLBACK_RELOCATES);
    const es_function *copy = NULL;
    const es_function *move = NULL;

    ES_EACH(callback, &all)
        if (element && (*callback)->owner == element->key)
            *((*callback)->special == ES_SPECIAL_COPY ? &copy : &move) = *callback;
    return move && (move->is_noexcept || !copy) ? move : copy;
}

/* The state in which the library gives up the element that it has built, with all that this owns. */
static es_state *without_new_element(const es_modelling *m, const es_state *state)
{
    es_state *failing = es_state_copy(m->run->arena, state);

    es_let_escape(failing, es_peek(state, es_scratch(es_id_within(m->call->at.id, ES_OPERAND_IT))), false);
    return failing;
}

void es_model_fail_to_relocate(const es_modelling *m, const es_state *state, es_operand container)
{
    const es_function *relocator = relocator_of(m, container);

    if (relocator && !relocator->is_noexcept)
        es_callback_throw_only(m, without_new_element(m, state), relocator);
}

es_state *es_model_relocate(const es_modelling *m, es_state *state, es_operand container)
{
    const es_function *relocator = relocator_of(m, container);
    es_rounds r = {.elements = es_any()};

    if (!relocator)
        return state;
    ES_PUSH(m->run->arena, &r.callbacks, relocator);
    /* A move that throws leaves the elements unspecified. */
    if (relocator->special == ES_SPECIAL_MOVE && !relocator->is_noexcept) {
        es_state *broken = es_state_copy(m->run->arena, state);

        es_havoc(m->run, broken, es_content_of(container.place), es_any(), (es_storing){.at = m->at});
        es_rounds_run(m, broken, &r);
    }
    return es_rounds_run(m, state, &r);
}

/* [unord.req.except]: nothing is promised when the hash function throws while the table is rebuilt. A library that
 * stores the hashes does not call it then, so the callbacks cannot tell. */
void es_model_rehash(const es_modelling *m, const es_state *state, es_operand container)
{
    const es_type *type = container.type;

    /* The arguments end with the hash function, the equality and the allocator. */
    if (!es_class_is(m->run->analysis, type, ES_CLASS_HASHED) || type->arguments.count < 4)
        return;
    state = es_model_allocate(m, without_new_element(m, state), NULL);
    const es_functions *hashes = es_call_operators(m->run->analysis, type->arguments.items[type->arguments.count - 3]);
    for (uint32_t i = 0; hashes && i < hashes->count; i++) {
        if (hashes->items[i]->is_noexcept || hashes->items[i]->is_modelled)
            continue;
        es_state *broken = es_state_copy(m->run->arena, state);

        es_havoc(m->run, broken, es_content_of(container.place), es_any(), (es_storing){.at = m->at});
        es_callback_throw_only(m, broken, hashes->items[i]);
    }
}
