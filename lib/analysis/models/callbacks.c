/* Finds a library function's callbacks, and runs them. */
#include "analysis/models/callbacks.h"

#include "analysis/query/policy.h"
#include "base/limits.h"
#include "base/text.h"

unsigned es_callback_kinds(const es_function *callback)
{
    const char *name = es_unqualified(callback->name);

    if (callback->kind == ES_FUNCTION_CONSTRUCTOR)
        return ES_CALLBACK_CONSTRUCTS |
               (callback->special == ES_SPECIAL_COPY || callback->special == ES_SPECIAL_MOVE ? ES_CALLBACK_RELOCATES
                                                                                             : 0);
    if (strcmp(name, "operator=") == 0 || strcmp(name, "swap") == 0)
        return ES_CALLBACK_ASSIGNS;
    if (strcmp(name, "allocate") == 0 || strcmp(name, "operator new") == 0 || strcmp(name, "operator new[]") == 0)
        return ES_CALLBACK_ALLOCATES;
    if (strcmp(name, "construct") == 0)
        return ES_CALLBACK_CONSTRUCTS | ES_CALLBACK_PLACES;
    if (strcmp(name, "deallocate") == 0 || strcmp(name, "destroy") == 0 || strcmp(name, "max_size") == 0 ||
        es_has_prefix(name, "operator delete"))
        return 0;
    /* A conversion function makes an element as a constructor does. */
    return es_has_prefix(name, "operator ") ? ES_CALLBACK_CONSTRUCTS | ES_CALLBACK_CONSULTS : ES_CALLBACK_CONSULTS;
}

/* The library's own iterators, traits and allocator objects are among its template arguments, so their members are
 * listed as callbacks. They neither throw nor touch the elements. */
static bool is_plumbing(es_analysis *analysis, const es_function *callback)
{
    const es_type *owner = es_type_of(analysis, callback->owner);

    if (es_class_is(analysis, owner, ES_CLASS_ADAPTOR))
        return callback->special != ES_SPECIAL_NONE && callback->is_noexcept;
    return callback->is_modelled && es_class_is(analysis, owner, ES_CLASS_INERT);
}

es_functions es_callbacks_of(const es_modelling *m, unsigned kinds)
{
    es_analysis *analysis = m->run->analysis;
    const es_function *callee = m->call->callee;
    const es_type *owner = es_type_of(analysis, callee->owner);
    es_functions callbacks = {0};

    ES_EACH(key, &callee->callbacks) {
        const es_symbol *symbol = es_symbol_by_key(analysis, *key);

        if (symbol && es_callback_kinds(symbol->declaration) & kinds && !is_plumbing(analysis, symbol->declaration))
            ES_PUSH(m->run->arena, &callbacks, symbol->declaration);
    }
    /* A class that a `types` rule likens to a modelled one has no list of callbacks, so its elements' special members
     * are used. */
    for (uint32_t i = 0; !callee->is_modelled && owner && i < owner->arguments.count; i++) {
        const es_functions *members = es_special_members(analysis, owner->arguments.items[i]);

        for (uint32_t j = 0; members && j < members->count; j++)
            if (es_callback_kinds(members->items[j]) & kinds)
                ES_PUSH(m->run->arena, &callbacks, members->items[j]);
    }
    return callbacks;
}

es_operands es_model_arguments(const es_modelling *m)
{
    es_operands operands = {0};

    for (uint32_t i = m->call->callee->kind != ES_FUNCTION_FREE; i < m->call->count; i++)
        ES_PUSH(m->run->arena, &operands, es_argument_operand(m->run, m->call, i));
    return operands;
}

void es_model_take_thrown(const es_modelling *m, const es_exits *exits)
{
    es_exits_take(m->run, m->out, &(es_exits){.thrown = exits->thrown});
}

void es_model_note_boundary(const es_modelling *m, const es_states *thrown_states)
{
    ES_EACH(state, thrown_states)
        es_run_notice(m->run, (es_notice){.kind = ES_NOTICE_BOUNDARY,
                                          .trace = m->at.trace,
                                          .subject = m->call->callee->name,
                                          .thrown = *es_thrown_best(&(*state)->thrown)});
}

void es_callback_throw_only(const es_modelling *m, const es_state *state, const es_function *callback)
{
    es_run *run = m->run;
    es_exits exits = {0};

    es_call_with(run, es_state_copy(run->arena, state), callback, NULL, &(es_calling){.at = m->at}, &exits);
    ES_EACH(other, &exits.thrown) {
        es_state *failed = es_state_copy(run->arena, state);

        failed->thrown = (*other)->thrown;
        failed->assumptions = (*other)->assumptions;
        es_states_add(run->arena, &m->out->thrown, failed, es_run_limits(run));
    }
}

static bool is_taken_by_value(const es_functions *callbacks, es_name type)
{
    ES_EACH(callback, callbacks)
        ES_EACH(parameter, &(*callback)->parameters)
            if (parameter->type == type)
                return true;
    return false;
}

/* The callbacks of a container's method can include copy constructors that it never calls. So for a method, a copy
 * counts only if a predicate takes that class by value. */
void es_callbacks_throw_from_passing(const es_modelling *m, const es_state *state)
{
    es_functions predicates = es_callbacks_of(m, ES_CALLBACK_CONSULTS);
    es_functions constructors = es_callbacks_of(m, ES_CALLBACK_CONSTRUCTS);

    ES_EACH(callback, &constructors)
        if (m->call->callee->kind == ES_FUNCTION_FREE || !(es_callback_kinds(*callback) & ES_CALLBACK_RELOCATES) ||
            is_taken_by_value(&predicates, (*callback)->owner))
            es_callback_throw_only(m, state, *callback);
}

static const es_term *object_for(const es_modelling *m, es_state *state, const es_function *callback,
                                 const es_rounds *r, es_point at)
{
    const es_type *owner = es_type_of(m->run->analysis, callback->owner);

    if (callback->kind == ES_FUNCTION_CONSTRUCTOR) {
        es_state_cell(m->run->arena, state, es_scratch(at.id))->value = es_undefined();
        return es_address(es_scratch(at.id));
    }
    if (callback->kind == ES_FUNCTION_FREE)
        return NULL;
    ES_EACH(operand, &r->operands)
        if (operand->place && es_derives_from(m->run->analysis, operand->type, owner) &&
            (es_callback_kinds(callback) != ES_CALLBACK_ASSIGNS ||
             (operand->is_rvalue && callback->special == ES_SPECIAL_NONE)))
            return es_address(operand->place);
    bool is_assignment = r->destination && es_callback_kinds(callback) == ES_CALLBACK_ASSIGNS;

    return es_name_value(is_assignment ? r->destination : r->elements, at.id, 0);
}

static es_state *try_callback(const es_modelling *m, es_state *state, es_rounds *r, uint32_t index, es_point at)
{
    es_run *run = m->run;
    es_state *calling_state = es_state_copy(run->arena, state);
    es_point inner = es_point_within(at, 1);
    const es_term *result = es_scratch(es_id_within(at.id, 2));
    es_calling calling = {r->operands.items, r->operands.count, true, r->elements, NULL, inner};
    es_exits exits = {0};

    if (index < r->callbacks.count) {
        const es_function *callback = r->callbacks.items[index];

        /* The element's constructor is a callback of its own, so this one works on a stand-in. */
        if (es_callback_kinds(callback) & ES_CALLBACK_PLACES) {
            es_state_cell(run->arena, calling_state, es_scratch(at.id))->value = es_undefined();
            calling.count = 0;
            calling.fills_in = es_points_to(es_address(es_scratch(at.id)));
        }
        calling.into = es_is_in_memory(es_type_of(run->analysis, callback->result)) ? es_address(result) : NULL;
        es_call_with(run, calling_state, callback, object_for(m, calling_state, callback, r, at), &calling, &exits);
    } else {
        calling.count = 0;
        es_call_operand(run, calling_state, r->pointers.items[index - r->callbacks.count], &calling, &exits);
        if (m->call->callee->is_extern_c)
            es_model_note_boundary(m, &exits.thrown);
    }
    es_model_take_thrown(m, &exits);
    ES_EACH(each, &exits.returned) {
        es_state *returned = *each;
        const es_term *made = es_points_to_either(es_peek(returned, es_scratch(at.id)), es_peek(returned, result));

        if (returned->value && !(returned->value->flags & ES_HAS_LOCAL))
            made = es_points_to_either(made, returned->value);
        r->built = es_points_to_either(r->built, made);
        es_let_escape(returned, made->flags & ES_HAS_FRESH ? made : es_any(), false);
        /* The scratch objects of this call are gone. */
        for (uint32_t i = returned->cells.count; i > 0; i--) {
            const es_term *root = returned->cells.items[i - 1].root;

            if (root->kind == ES_LOCAL && root->n < 0 && !es_state_find(state, root))
                es_state_forget(returned, root);
        }
    }
    return es_join_all(run, state, &exits.returned);
}

/* A hash of a value that leaves out new objects, of which each round makes more. */
static uint64_t hash_without_fresh(const es_term *value)
{
    if (!(value->flags & (ES_HAS_FRESH | ES_HAS_SYMBOL)))
        return value->hash;
    if (value->kind == ES_STORE)
        return hash_without_fresh(value->a) + es_stir(value->b->hash, hash_without_fresh(value->c));
    uint64_t hash = 0;
    for (const es_term *rest = es_points_to(value); rest->kind == ES_POINTS_TO; rest = rest->b)
        hash += rest->a->flags & (ES_HAS_FRESH | ES_HAS_SYMBOL) ? 0 : rest->a->hash;
    return hash;
}

/* A hash of what one round can pass on to the next. Each round names the elements anew, so equal changes to them count
 * once. The objects that a round makes do not count. */
static uint64_t carried_over(es_arena *arena, const es_state *state, const es_state *start)
{
    uint64_t hash = state->clobber != 0;
    es_map counted = {0};

    ES_EACH(cell, &state->cells) {
        const es_term *root = cell->root;
        bool is_old = es_state_find(start, root) != NULL;

        if (!is_old && es_is_private_root(root))
            continue;
        uint64_t name = is_old || root->kind != ES_POINTEE ? root->hash : hash_without_fresh(root->a);
        uint64_t change = es_stir(name, hash_without_fresh(cell->value)) | 1;
        if (!es_map_get_id(&counted, change))
            hash += change;
        es_map_put_id(arena, &counted, change, cell);
    }
    return hash;
}

es_state *es_rounds_run(const es_modelling *m, es_state *state, es_rounds *r)
{
    uint32_t count = r->callbacks.count + r->pointers.count;

    r->built = es_any();
    if (!count)
        return state;
    const es_state *start = es_state_copy(m->run->arena, state);
    uint64_t before = carried_over(m->run->arena, state, start);
    for (uint32_t round = 0; round < ES_MOST_CALLBACK_ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++)
            state = try_callback(m, state, r, i, es_point_within(m->at, round * count + i));
        if (r->is_once)
            return state;
        uint64_t after = carried_over(m->run->arena, state, start);
        if (after == before)
            return state;
        before = after;
    }
    es_assumption limit = {.kind = ES_ASSUMPTION_LIMIT, .subject = m->call->callee->name, .trace = m->at.trace};
    es_assumptions_add(m->run->arena, &state->assumptions, limit);
    es_run_assume(m->run, limit);
    es_exit_throw(m->run, m->out, es_state_copy(m->run->arena, state),
                  (es_thrown){.cause = ES_CAUSE_GUESS, .trace = m->at.trace});
    return state;
}
