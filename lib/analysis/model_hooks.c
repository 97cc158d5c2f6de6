/* The steps of a model that run the user's code. The front end lists what a library function calls on the user's
 * behalf, its hooks. Where it is clear which one a step means, that one runs once; otherwise all that fit may run, in
 * any order and any number of times. */
#include "analysis/hierarchy.h"
#include "analysis/likeness.h"
#include "analysis/model.h"
#include "analysis/policy.h"
#include "analysis/unknown.h"

enum { MOST_ROUNDS = 3 };

typedef enum hook_kind { CONSTRUCTS = 1, ASSIGNS = 2, CONSULTS = 4, ALLOCATES = 8, RELOCATES = 16 } hook_kind;

static unsigned kind_of(const es_function *hook)
{
    const char *name = es_unqualified(hook->name);

    if (hook->kind == ES_FUNCTION_CONSTRUCTOR)
        return CONSTRUCTS | (hook->special == ES_SPECIAL_COPY || hook->special == ES_SPECIAL_MOVE ? RELOCATES : 0);
    if (strcmp(name, "operator=") == 0 || strcmp(name, "swap") == 0)
        return ASSIGNS;
    if (strcmp(name, "allocate") == 0 || strcmp(name, "operator new") == 0 || strcmp(name, "operator new[]") == 0)
        return ALLOCATES;
    if (strcmp(name, "deallocate") == 0 || strcmp(name, "max_size") == 0 ||
        strncmp(name, "operator delete", strlen("operator delete")) == 0)
        return 0;
    /* A conversion function makes an element as a constructor does. */
    return strncmp(name, "operator ", strlen("operator ")) == 0 ? CONSTRUCTS | CONSULTS : CONSULTS;
}

static es_functions hooks_of(const es_modelling *m, unsigned kinds)
{
    es_analysis *analysis = m->run->analysis;
    const es_function *callee = m->call->callee;
    const es_type *owner = es_type_of(analysis, callee->owner);
    es_functions hooks = {0};

    ES_EACH(key, &callee->hooks) {
        const es_symbol *symbol = es_program_symbol(analysis->program, *key);

        if (symbol && kind_of(symbol->declaration) & kinds)
            ES_PUSH(m->run->arena, &hooks, symbol->declaration);
    }
    /* A class that is only like a modelled one has no list, so its elements' special members stand in. */
    for (uint32_t i = 0; !callee->is_modelled && owner && i < owner->arguments.count; i++) {
        const es_functions *members = es_special_members(analysis, owner->arguments.items[i]);

        for (uint32_t j = 0; members && j < members->count; j++)
            if (kind_of(members->items[j]) & kinds)
                ES_PUSH(m->run->arena, &hooks, members->items[j]);
    }
    return hooks;
}

static es_things arguments_of(const es_modelling *m)
{
    es_things things = {0};

    for (uint32_t i = m->call->callee->kind != ES_FUNCTION_FREE; i < m->call->count; i++)
        ES_PUSH(m->run->arena, &things, es_argument_thing(m->run, m->call, i));
    return things;
}

static void take_thrown(const es_modelling *m, const es_exits *exits)
{
    es_exits_take(m->run, m->out, &(es_exits){.thrown = exits->thrown});
}

static void note_boundary(const es_modelling *m, const es_states *thrown_states)
{
    ES_EACH(state, thrown_states)
        es_run_notice(m->run, (es_notice){.kind = ES_NOTICE_BOUNDARY,
                                          .trace = m->at.trace,
                                          .subject = m->call->callee->name,
                                          .thrown = *es_thrown_best(&(*state)->thrown)});
}

/* Throws what `hook` can throw, and leaves out what it does. */
static void rehearse(const es_modelling *m, const es_state *state, const es_function *hook)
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

/* ---- Allocation ---- */

static const es_allocator_rule *allocator_rule(es_analysis *analysis, const es_type *type, uint32_t depth)
{
    const es_allocator_rule *rule = es_type_traits(analysis, type)->allocator;

    /* A container's allocator is the last of its arguments; an adaptor's is its container's. */
    if (!rule && type && type->arguments.count && depth < 2 && es_type_traits(analysis, type)->is_modelled)
        return allocator_rule(analysis, es_type_of(analysis, type->arguments.items[type->arguments.count - 1]),
                              depth + 1);
    return rule;
}

void es_model_allocate(const es_modelling *m, const es_state *state)
{
    es_run *run = m->run;
    const es_function *callee = m->call->callee;
    const es_allocator_rule *rule =
        allocator_rule(run->analysis, es_type_of(run->analysis, callee->owner ? callee->owner : callee->result), 0);
    es_functions allocators = hooks_of(m, ALLOCATES);

    ES_EACH(hook, &allocators)
        rule = rule ? rule : es_type_traits(run->analysis, es_type_of(run->analysis, (*hook)->owner))->allocator;
    if (rule)
        es_run_rule(run, m->at, &rule->origin, callee->name);
    if (rule ? !rule->terminates : !run->analysis->rules->allocation_terminates)
        es_exit_throw(run, m->out, es_state_copy(run->arena, state), es_allocation_failure(m->at));
    /* What an allocator of the user's throws counts; what it books is capacity. */
    for (uint32_t i = 0; !rule && i < allocators.count; i++)
        rehearse(m, state, allocators.items[i]);
}

/* ---- Any of the hooks ---- */

typedef struct round {
    es_functions hooks;
    es_things things;        /* passed where their types fit */
    es_things pointers;      /* to functions, which no list of hooks has */
    const es_term *elements; /* what the other parameters get */
    const es_term *built;    /* the pointers in what was constructed or returned */
    uint32_t most;
} round;

static const es_term *object_for(const es_modelling *m, es_state *state, const es_function *hook, const round *r,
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
            (kind_of(hook) != ASSIGNS || (thing->is_rvalue && hook->special == ES_SPECIAL_NONE)))
            return es_address(thing->place);
    return es_name_value(r->elements, at.id, 0);
}

static es_state *try_hook(const es_modelling *m, es_state *state, round *r, uint32_t index, es_point at)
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
            note_boundary(m, &exits.thrown);
    }
    take_thrown(m, &exits);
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

static es_state *run_rounds(const es_modelling *m, es_state *state, round *r)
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
            (turn && state->likeness.outline == before.outline && !(r->built->flags & ES_HAS_LOCAL) &&
             r->built->flags & ES_HAS_FRESH))
            break;
    }
    return state;
}

static const es_term *elements_of(const es_modelling *m, const es_state *state, uint32_t first)
{
    es_things operands = es_operand_things(m, state, first);
    const es_term *all = es_any();

    ES_EACH(operand, &operands)
        all = es_mix2(all, operand->place ? es_address(operand->place) : operand->value);
    return all;
}

static bool is_code_pointer(es_analysis *analysis, const es_type *type)
{
    return type && type->kind != ES_TYPE_CLASS &&
           (es_is_callable(analysis, type) || type->kind == ES_TYPE_MEMBER_POINTER);
}

static es_state *run_any(const es_modelling *m, es_state *state, unsigned kinds)
{
    es_analysis *analysis = m->run->analysis;
    const es_type *owner = es_type_of(analysis, m->call->callee->owner);
    round r = {.hooks = hooks_of(m, kinds),
               .things = arguments_of(m),
               .elements = elements_of(m, state, 0),
               .most = MOST_ROUNDS};

    if (kinds & CONSULTS) {
        ES_EACH(thing, &r.things)
            if (is_code_pointer(analysis, thing->type) &&
                (!owner || !owner->arguments.count || thing->type->key != owner->arguments.items[0]))
                ES_PUSH(m->run->arena, &r.pointers, *thing);
        /* A container that keeps a pointer to its comparison: that comes before the allocator. */
        if (owner && owner->arguments.count > 2 &&
            is_code_pointer(analysis, es_type_of(analysis, owner->arguments.items[owner->arguments.count - 2])))
            ES_PUSH(m->run->arena, &r.pointers, (es_thing){.value = es_any()});
    }
    state = run_rounds(m, state, &r);
    es_poke(m->run->arena, state, es_scratch(es_id_within(m->call->at.id, ES_OPERAND_SPARE)), r.built, true);
    return state;
}

es_state *es_model_construct(const es_modelling *m, es_state *state, const es_term **built)
{
    round r = {.hooks = hooks_of(m, CONSTRUCTS), .things = arguments_of(m), .elements = es_any(), .most = 2};

    state = run_rounds(m, state, &r);
    *built = r.built;
    ES_EACH(thing, &r.things)
        *built = es_mix2(*built, es_thing_value(m->run, state, *thing));
    return state;
}

es_state *es_model_relocate(const es_modelling *m, es_state *state, es_thing container)
{
    const es_type *element = es_element_type(m->run->analysis, container.type);
    es_functions all = hooks_of(m, RELOCATES);
    round r = {.elements = es_any(), .most = 2};
    const es_function *copy = NULL;
    const es_function *move = NULL;

    ES_EACH(hook, &all)
        if (element && (*hook)->owner == element->key)
            *((*hook)->special == ES_SPECIAL_COPY ? &copy : &move) = *hook;
    if (!copy && !move)
        return NULL;
    /* [vector.modifiers]: elements are copied if moving may throw; if they cannot be, a throw leaves them unspecified.
     */
    ES_PUSH(m->run->arena, &r.hooks, move && (move->is_noexcept || !copy) ? move : copy);
    if (r.hooks.items[0] == move && !move->is_noexcept) {
        es_state *broken = es_state_copy(m->run->arena, state);

        es_disturb(m->run, broken, es_content_of(container.place), es_any(), (es_storing){.at = m->at});
        run_rounds(m, broken, &r);
    }
    return run_rounds(m, state, &r);
}

/* A copy holds the very same values, unless the elements own something, of which it then has its own. */
static es_state *copy(const es_modelling *m, es_state *state)
{
    es_thing source = es_operand_thing(m, state, 1);
    const es_term *content = es_thing_value(m->run, state, source);
    round r = {.hooks = hooks_of(m, CONSTRUCTS | CONSULTS), .elements = es_any(), .most = 2};
    uint32_t count = 0;

    ES_EACH(hook, &r.hooks)
        if (kind_of(*hook) != CONSULTS || strcmp(es_unqualified((*hook)->name), "operator()") != 0 || !source.type ||
            !strstr(source.type->name, "function"))
            r.hooks.items[count++] = *hook;
    r.hooks.count = es_is_constant(content, 0) ? 0 : count;
    if (source.place)
        r.elements = es_mix(es_address(es_part(es_content_of(source.place), es_any())));
    state = run_rounds(m, state, &r);
    if (r.built->flags & ES_HAS_FRESH)
        content = es_with(es_appended(es_constant(0), es_size(content), r.built), es_builtin(ES_SLOT_TAG),
                          es_project(content, es_builtin(ES_SLOT_TAG)));
    es_thing_set(m, state, es_operand_thing(m, state, 0), content);
    return state;
}

/* ---- One hook ---- */

static bool takes(es_analysis *analysis, const es_function *hook, const es_things *sources, bool exactly)
{
    if (hook->parameters.count < sources->count + 1 || (exactly && hook->parameters.count != sources->count + 1))
        return false;
    for (uint32_t i = 0; i < sources->count; i++) {
        const es_type *parameter = es_type_of(analysis, hook->parameters.items[i + 1].type);
        const es_type *wanted = es_is_reference(parameter) ? es_type_of(analysis, parameter->target) : parameter;
        const es_thing *source = &sources->items[i];

        if (!wanted || !source->type)
            return false;
        if (wanted->kind == ES_TYPE_CLASS ? !es_derives_from(analysis, source->type, wanted)
                                          : source->type->kind == ES_TYPE_CLASS)
            return false;
        if (parameter->kind == ES_TYPE_RVALUE_REFERENCE && wanted->kind == ES_TYPE_CLASS &&
            (!source->is_rvalue || source->is_const))
            return false;
    }
    return true;
}

/* The one constructor or assignment of `type` that takes the sources as they are; NULL when that is not clear. */
static const es_function *choose(const es_modelling *m, const es_functions *hooks, const es_type *type,
                                 const es_things *sources)
{
    const es_function *chosen = NULL;

    ES_EACH(hook, hooks) {
        if (!type || (*hook)->owner != type->key || !takes(m->run->analysis, *hook, sources, true))
            continue;
        if (chosen && (chosen->special == ES_SPECIAL_NONE || (*hook)->special == ES_SPECIAL_NONE))
            return NULL;
        if (!chosen || (*hook)->special == ES_SPECIAL_MOVE)
            chosen = *hook;
    }
    return chosen;
}

/* What an object of `type` is, when it is made from the sources with no code of its own. */
static const es_term *plain_value(const es_modelling *m, const es_state *state, const es_type *type,
                                  const es_things *sources)
{
    const es_term *all = es_any();

    if (!sources->count)
        return type && type->kind != ES_TYPE_CLASS ? es_constant(0) : all;
    const es_thing *first = sources->items;
    if (sources->count == 1 && type &&
        (first->type == type || (type->kind == ES_TYPE_POINTER && !es_is_in_memory(first->type))))
        return es_thing_whole(m->run, state, *first);
    ES_EACH(source, sources) {
        all = es_mix2(all, es_thing_whole(m->run, state, *source));
        if (source->place && !source->is_rvalue && !source->is_const && source->type != type &&
            es_is_in_memory(source->type))
            all = es_mix2(all, es_address(source->place));
    }
    return es_type_traits(m->run->analysis, type)->is_plain ? es_any() : all;
}

static void build(const es_modelling *m, es_state *state, unsigned kind, es_states *next)
{
    es_run *run = m->run;
    es_thing target = es_operand_thing(m, state, 0);
    es_things sources = es_operand_things(m, state, 1);
    es_functions hooks = hooks_of(m, kind);
    const es_function *chosen = choose(m, &hooks, target.type, &sources);
    es_exits exits = {0};

    if (chosen && target.place) {
        es_call_with(run, state, chosen, es_address(target.place),
                     &(es_calling){sources.items, sources.count, .at = m->at}, &exits);
        take_thrown(m, &exits);
        *next = exits.returned;
        return;
    }
    const es_term *value = plain_value(m, state, target.type, &sources);
    bool is_bitwise = sources.count == 1 && target.type &&
                      (sources.items->type == target.type ||
                       (!es_is_in_memory(target.type) && !es_is_in_memory(sources.items->type)));
    round r = {.things = sources, .elements = es_any(), .built = es_any(), .most = 1};
    if (kind == ASSIGNS && target.place && !is_bitwise) {
        hooks = hooks_of(m, ASSIGNS | CONSTRUCTS);
        r.elements = es_mix(es_address(target.place));
    }
    /* A scalar has no constructor, and one class's are no part of making another. */
    ES_EACH(hook, &hooks) {
        bool is_special = (*hook)->special == ES_SPECIAL_COPY || (*hook)->special == ES_SPECIAL_MOVE;
        bool is_needed = !is_special || kind == ASSIGNS || !target.type || (*hook)->owner != target.type->key;

        ES_EACH(source, &sources)
            is_needed |= source->type && source->type->key == (*hook)->owner;
        if ((!is_bitwise || (target.type->kind == ES_TYPE_CLASS && strcmp(target.type->name, "std::pair") == 0) ||
             (*hook)->owner == target.type->key) &&
            is_needed && (!target.type || es_is_in_memory(target.type) || (*hook)->kind == ES_FUNCTION_METHOD))
            ES_PUSH(run->arena, &r.hooks, *hook);
    }
    r.most = r.hooks.count > 1 ? 2 : 1;
    state = run_rounds(m, state, &r);
    if (r.hooks.count) {
        es_keep(state, value->flags & ES_HAS_FRESH ? value : es_any(), false);
        value = es_mix2(value, r.built);
    }
    if (target.place)
        es_store_object(run, state, target.place, value, target.type, m->at);
    ES_PUSH(run->arena, next, state);
}

/* The block that a factory has just acquired for its result is given back if the constructor throws. */
static void make(const es_modelling *m, es_state *state, es_states *next)
{
    const es_operand *target = &m->step->operands[0];
    const es_term *place = es_operand_thing(m, state, 0).place;
    es_exits failed = {0};
    es_modelling inner = *m;

    inner.out = &failed;
    build(&inner, state, CONSTRUCTS, next);
    ES_EACH(thrown, &failed.thrown)
        if (target->base == ES_OPERAND_RESULT && target->selector_count && target->selectors[0] == ES_SELECT_TARGET)
            es_release(m->run, *thrown, es_address(place), m->at);
    take_thrown(m, &failed);
}

/* ---- Callables and destructors ---- */

static void invoke(const es_modelling *m, es_state *state, es_states *next)
{
    es_things arguments = es_operand_things(m, state, 1);
    es_calling calling = {arguments.items, arguments.count, .into = m->call->into, .at = m->at};
    es_exits exits = {0};

    if (m->call->callee->kind == ES_FUNCTION_CONSTRUCTOR || m->step->verb == ES_VERB_LAUNCH)
        calling.into = NULL;
    es_call_thing(m->run, m->step->verb == ES_VERB_LAUNCH ? es_state_copy(m->run->arena, state) : state,
                  es_operand_thing(m, state, 0), &calling, &exits);
    if (m->step->verb == ES_VERB_INVOKE) {
        take_thrown(m, &exits);
        ES_EACH(returned, &exits.returned) {
            const es_type *result = es_type_of(m->run->analysis, m->call->callee->result);
            const es_term *value = (*returned)->value ? (*returned)->value : es_any();

            if (!(*returned)->value && !es_type_traits(m->run->analysis, result)->is_plain)
                value = es_mix(es_wild());
            es_poke(m->run->arena, *returned, es_result_scratch(m->call), value, false);
        }
        *next = exits.returned;
        return;
    }
    /* Another thread does it, at any time from now on. */
    if (m->call->callee->kind == ES_FUNCTION_CONSTRUCTOR || m->call->callee->is_extern_c)
        note_boundary(m, &exits.thrown);
    ES_EACH(thrown, &exits.thrown) {
        (*thrown)->thrown = state->thrown;
        (*thrown)->defects = state->defects;
    }
    state = es_join_all(m->run, es_join_all(m->run, state, &exits.returned), &exits.thrown);
    es_keep(state, es_thing_whole(m->run, state, es_operand_thing(m, state, 0)), true);
    ES_EACH(argument, &arguments)
        es_keep(state, es_thing_whole(m->run, state, *argument), true);
    es_clobber(state, m->at.id);
    ES_PUSH(m->run->arena, next, state);
}

static void destroy_one(const es_modelling *m, es_state *state, es_thing object, bool is_virtual, es_states *next)
{
    es_exits exits = {0};

    es_destroy(m->run, state, es_address(object.place), object.type, is_virtual, m->at, &exits);
    *next = exits.returned;
}

static void destroy(const es_modelling *m, es_state *state, es_states *next)
{
    es_thing object = es_operand_thing(m, state, 0);
    const es_operand *operand = &m->step->operands[0];
    bool is_one_of_many = operand->selector_count && operand->selectors[operand->selector_count - 1] == ES_SELECT_ANY;
    const es_type *owner = es_type_of(m->run->analysis, m->call->callee->owner);
    bool may_own = object.type && object.type->destructor;

    for (uint32_t i = 0; !object.type && owner && i < owner->arguments.count; i++) {
        const es_type *argument = es_type_of(m->run->analysis, owner->arguments.items[i]);

        may_own |= argument && !es_type_traits(m->run->analysis, argument)->is_plain &&
                   (argument->destructor || argument->kind == ES_TYPE_FUNCTION);
    }
    if (!object.place || !may_own || (is_one_of_many && es_is_constant(es_peek(state, object.place->a), 0))) {
        ES_PUSH(m->run->arena, next, state);
        return;
    }
    if (object.type && !is_one_of_many && es_is_exact(object.place) && operand->selectors[0] != ES_SELECT_TARGET) {
        destroy_one(m, state, object, false, next);
        return;
    }
    /* Which of them are destroyed is not followed, so what they hold is no leak. */
    es_keep(state, es_peek(state, object.place), false);
    if (object.type) {
        destroy_one(m, es_state_copy(m->run->arena, state), object, !is_one_of_many, next);
        state = es_join_all(m->run, state, next);
    }
    *next = (es_states){0};
    ES_PUSH(m->run->arena, next, state);
}

/* The second operand is the smart pointer, whose `.first` is its deleter. */
static void delete_owned(const es_modelling *m, es_state *state, es_states *next)
{
    es_analysis *analysis = m->run->analysis;
    es_thing owner = es_operand_thing(m, state, 1);
    es_thing pointer = {.value = es_operand_value(m, state, 0)};
    const es_type *deleter =
        owner.type && owner.type->arguments.count > 1 ? es_type_of(analysis, owner.type->arguments.items[1]) : NULL;
    es_exits exits = {0};

    if (es_is_zero(&state->facts, pointer.value) || es_is_constant(es_steady(pointer.value), 0)) {
        ES_PUSH(m->run->arena, next, state);
        return;
    }
    if (deleter && strcmp(deleter->name, "std::default_delete") != 0) {
        es_thing callable = {.place = es_part(owner.place, es_builtin(ES_SLOT_FIRST)),
                             .type = es_is_reference(deleter) ? NULL : deleter};
        es_state *idle = es_state_copy(m->run->arena, state);

        if (es_assume(m->run->arena, &state->facts, pointer.value, true))
            es_call_thing(m->run, state, callable, &(es_calling){&pointer, 1, .at = m->at}, &exits);
        if (es_assume(m->run->arena, &idle->facts, pointer.value, false))
            es_exit_return(m->run, &exits, idle, NULL);
        *next = exits.returned;
        return;
    }
    es_keep(state, es_is_exact(pointer.value) ? es_any() : pointer.value, false);
    destroy_one(m, state, (es_thing){.place = es_deref(pointer.value), .type = es_element_type(analysis, owner.type)},
                true, next);
    ES_EACH(each, next)
        es_release(m->run, *each, pointer.value, m->at);
}

void es_step_hooks(const es_modelling *m, es_state *state, es_states *next)
{
    switch (m->step->verb) {
    case ES_VERB_MAKE:
        make(m, state, next);
        return;
    case ES_VERB_ASSIGN:
        build(m, state, ASSIGNS, next);
        return;
    case ES_VERB_INVOKE:
    case ES_VERB_LAUNCH:
        invoke(m, state, next);
        return;
    case ES_VERB_DESTROY:
        destroy(m, state, next);
        return;
    case ES_VERB_DELETE:
        delete_owned(m, state, next);
        return;
    case ES_VERB_BIND: {
        es_thing callable = es_operand_thing(m, state, 1);

        /* [func.wrap.func.con]: only a function pointer or a reference_wrapper is stored without allocating. */
        if (es_is_in_memory(callable.type) && strcmp(callable.type->name, "std::reference_wrapper") != 0)
            es_model_allocate(m, state);
        es_state *before = es_state_copy(m->run->arena, state);
        round r = {.hooks = hooks_of(m, RELOCATES), .things = {&callable, 1, 0}, .elements = es_any(), .most = 1};
        run_rounds(m, before, &r);
        es_bind(m->run, state, es_operand_thing(m, state, 0).place, callable, m->at);
        es_keep(state,
                es_thing_whole(m->run, state, callable)->flags & ES_HAS_FRESH ? es_thing_whole(m->run, state, callable)
                                                                              : es_any(),
                false);
        break;
    }
    case ES_VERB_COPY:
        state = copy(m, state);
        break;
    case ES_VERB_REHEARSE: {
        es_functions hooks = hooks_of(m, CONSULTS);

        ES_EACH(hook, &hooks)
            rehearse(m, state, *hook);
        break;
    }
    default:
        state = run_any(m, state,
                        m->step->verb == ES_VERB_COMPARISONS ? CONSULTS
                        : m->step->verb == ES_VERB_TRANSFERS ? CONSTRUCTS | ASSIGNS
                                                             : CONSTRUCTS | ASSIGNS | CONSULTS);
    }
    ES_PUSH(m->run->arena, next, state);
}
