/* Finds a library function's hooks, and runs them. */
#include "analysis/models/callbacks.h"

#include "analysis/state/partition.h"
#include "analysis/query/policy.h"
#include "base/text.h"

unsigned es_hook_kinds(const es_function *hook)
{
    const char *name = es_unqualified(hook->name);

    if (hook->kind == ES_FUNCTION_CONSTRUCTOR)
        return ES_HOOK_CONSTRUCTS |
               (hook->special == ES_SPECIAL_COPY || hook->special == ES_SPECIAL_MOVE ? ES_HOOK_RELOCATES : 0);
    if (strcmp(name, "operator=") == 0 || strcmp(name, "swap") == 0)
        return ES_HOOK_ASSIGNS;
    if (strcmp(name, "allocate") == 0 || strcmp(name, "operator new") == 0 || strcmp(name, "operator new[]") == 0)
        return ES_HOOK_ALLOCATES;
    if (strcmp(name, "deallocate") == 0 || strcmp(name, "max_size") == 0 || es_has_prefix(name, "operator delete"))
        return 0;
    /* A conversion function makes an element as a constructor does. */
    return es_has_prefix(name, "operator ") ? ES_HOOK_CONSTRUCTS | ES_HOOK_CONSULTS : ES_HOOK_CONSULTS;
}

/* The library's own iterators, traits and allocator objects are among its template arguments, so their members are
 * listed as hooks. They neither throw nor touch the elements. */
static bool is_plumbing(es_analysis *analysis, const es_function *hook)
{
    const es_type *owner = es_type_of(analysis, hook->owner);

    if (!owner)
        return false;
    if (strcmp(owner->name, "std::reverse_iterator") == 0 || strcmp(owner->name, "std::move_iterator") == 0)
        return hook->special != ES_SPECIAL_NONE && hook->is_noexcept;
    if (!hook->is_modelled)
        return false;
    if (strcmp(owner->name, "std::char_traits") == 0 || strcmp(owner->name, "std::allocator") == 0)
        return true;
    return es_unqualified(owner->name)[0] == '_' && strstr(owner->name, "_iter");
}

es_functions es_hooks_of(const es_modelling *m, unsigned kinds)
{
    es_analysis *analysis = m->run->analysis;
    const es_function *callee = m->call->callee;
    const es_type *owner = es_type_of(analysis, callee->owner);
    es_functions hooks = {0};

    ES_EACH(key, &callee->hooks) {
        const es_symbol *symbol = es_symbol_by_key(analysis, *key);

        if (symbol && es_hook_kinds(symbol->declaration) & kinds && !is_plumbing(analysis, symbol->declaration))
            ES_PUSH(m->run->arena, &hooks, symbol->declaration);
    }
    /* A class that is only like a modelled one has no list, so its elements' special members stand in. */
    for (uint32_t i = 0; !callee->is_modelled && owner && i < owner->arguments.count; i++) {
        const es_functions *members = es_special_members(analysis, owner->arguments.items[i]);

        for (uint32_t j = 0; members && j < members->count; j++)
            if (es_hook_kinds(members->items[j]) & kinds)
                ES_PUSH(m->run->arena, &hooks, members->items[j]);
    }
    return hooks;
}

es_things es_model_arguments(const es_modelling *m)
{
    es_things things = {0};

    for (uint32_t i = m->call->callee->kind != ES_FUNCTION_FREE; i < m->call->count; i++)
        ES_PUSH(m->run->arena, &things, es_argument_thing(m->run, m->call, i));
    return things;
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

void es_hook_rehearse(const es_modelling *m, const es_state *state, const es_function *hook)
{
    es_run *run = m->run;
    es_exits exits = {0};

    es_call_with(run, es_state_copy(run->arena, state), hook, NULL, &(es_calling){.at = m->at}, &exits);
    ES_EACH(other, &exits.thrown) {
        es_state *failed = es_state_copy(run->arena, state);

        failed->thrown = (*other)->thrown;
        failed->doubts = (*other)->doubts;
        es_states_add(run->arena, &m->out->thrown, failed, es_run_limits(run));
    }
}

static bool is_taken_by_value(const es_functions *hooks, es_name type)
{
    ES_EACH(hook, hooks)
        ES_EACH(parameter, &(*hook)->parameters)
            if (parameter->type == type)
                return true;
    return false;
}

/* The hooks of a container's member can include copies that it never makes, so there a copy needs a parameter to
 * fill. */
void es_hooks_rehearse_passing(const es_modelling *m, const es_state *state)
{
    es_functions predicates = es_hooks_of(m, ES_HOOK_CONSULTS);
    es_functions constructors = es_hooks_of(m, ES_HOOK_CONSTRUCTS);

    ES_EACH(hook, &constructors)
        if (m->call->callee->kind == ES_FUNCTION_FREE || !(es_hook_kinds(*hook) & ES_HOOK_RELOCATES) ||
            is_taken_by_value(&predicates, (*hook)->owner))
            es_hook_rehearse(m, state, *hook);
}

static const es_term *object_for(const es_modelling *m, es_state *state, const es_function *hook, const es_rounds *r,
                                 es_point at)
{
    const es_type *owner = es_type_of(m->run->analysis, hook->owner);

    if (hook->kind == ES_FUNCTION_CONSTRUCTOR) {
        es_state_cell(m->run->arena, state, es_scratch(at.id))->value = es_undefined();
        return es_address(es_scratch(at.id));
    }
    if (hook->kind == ES_FUNCTION_FREE)
        return NULL;
    ES_EACH(thing, &r->things)
        if (thing->place && es_derives_from(m->run->analysis, thing->type, owner) &&
            (es_hook_kinds(hook) != ES_HOOK_ASSIGNS || (thing->is_rvalue && hook->special == ES_SPECIAL_NONE)))
            return es_address(thing->place);
    return es_name_value(r->elements, at.id, 0);
}

static es_state *try_hook(const es_modelling *m, es_state *state, es_rounds *r, uint32_t index, es_point at)
{
    es_run *run = m->run;
    es_state *calling_state = es_state_copy(run->arena, state);
    es_point inner = es_point_within(at, 1);
    const es_term *result = es_scratch(es_id_within(at.id, 2));
    es_calling calling = {r->things.items, r->things.count, true, r->elements, NULL, inner};
    es_exits exits = {0};

    if (index < r->hooks.count) {
        const es_function *hook = r->hooks.items[index];

        calling.into = es_is_in_memory(es_type_of(run->analysis, hook->result)) ? es_address(result) : NULL;
        es_call_with(run, calling_state, hook, object_for(m, calling_state, hook, r, at), &calling, &exits);
    } else {
        calling.count = 0;
        es_call_thing(run, calling_state, r->pointers.items[index - r->hooks.count], &calling, &exits);
        if (m->call->callee->is_extern_c)
            es_model_note_boundary(m, &exits.thrown);
    }
    es_model_take_thrown(m, &exits);
    ES_EACH(each, &exits.returned) {
        es_state *returned = *each;
        const es_term *made = es_mix2(es_peek(returned, es_scratch(at.id)), es_peek(returned, result));

        if (returned->value && !(returned->value->flags & ES_HAS_LOCAL))
            made = es_mix2(made, returned->value);
        r->built = es_mix2(r->built, made);
        es_keep(returned, made->flags & ES_HAS_FRESH ? made : es_any(), false);
        /* The scratch objects of this call are gone. */
        for (uint32_t i = returned->cells.count; i > 0; i--) {
            const es_term *root = returned->cells.items[i - 1].root;

            if (root->kind == ES_LOCAL && root->n < 0 && !es_state_find(state, root))
                es_state_forget(returned, root);
        }
    }
    return es_join_all(run, state, &exits.returned);
}

es_state *es_rounds_run(const es_modelling *m, es_state *state, es_rounds *r)
{
    uint32_t count = r->hooks.count + r->pointers.count;

    r->built = es_any();
    for (uint32_t turn = 0; count && turn < r->most; turn++) {
        es_state_measure(m->run->arena, state);
        es_likeness before = state->likeness;

        for (uint32_t i = 0; i < count; i++)
            state = try_hook(m, state, r, i, es_point_within(m->at, turn * count + i));
        es_state_measure(m->run->arena, state);
        if (state->likeness.detail == before.detail ||
            (turn && state->likeness.changed == before.changed && !(r->built->flags & ES_HAS_LOCAL) &&
             r->built->flags & ES_HAS_FRESH))
            break;
    }
    return state;
}
