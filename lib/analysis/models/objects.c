/* The steps of a model that construct, assign or destroy one object. */
#include "analysis/models/callbacks.h"
#include "analysis/query/policy.h"
#include "base/text.h"

static bool takes(es_analysis *analysis, const es_function *callback, const es_operands *sources, bool exactly)
{
    if (callback->parameters.count < sources->count + 1 ||
        (exactly && callback->parameters.count != sources->count + 1))
        return false;
    for (uint32_t i = 0; i < sources->count; i++) {
        const es_type *parameter = es_type_of(analysis, callback->parameters.items[i + 1].type);
        const es_type *target_type = es_is_reference(parameter) ? es_type_of(analysis, parameter->target) : parameter;
        const es_operand *source = &sources->items[i];

        if (!target_type || !source->type)
            return false;
        if (target_type->kind == ES_TYPE_CLASS ? !es_derives_from(analysis, source->type, target_type)
                                               : source->type->kind == ES_TYPE_CLASS)
            return false;
        if (parameter->kind == ES_TYPE_RVALUE_REFERENCE && target_type->kind == ES_TYPE_CLASS &&
            (!source->is_rvalue || source->is_const))
            return false;
    }
    return true;
}

/* The one constructor or assignment of `type` that takes the sources as they are; NULL when that is not clear. */
static const es_function *choose(const es_modelling *m, const es_functions *callbacks, const es_type *type,
                                 const es_operands *sources)
{
    const es_function *chosen = NULL;

    ES_EACH(callback, callbacks) {
        if (!type || (*callback)->owner != type->key || !takes(m->run->analysis, *callback, sources, true))
            continue;
        if (chosen && (chosen->special == ES_SPECIAL_NONE || (*callback)->special == ES_SPECIAL_NONE))
            return NULL;
        if (!chosen || (*callback)->special == ES_SPECIAL_MOVE)
            chosen = *callback;
    }
    return chosen;
}

/* Whether an object of `type` may keep a reference to a `target` that it is made from. */
static bool may_refer_to(es_analysis *analysis, const es_type *type, const es_type *target)
{
    if (es_is_in_memory(target) || es_class_is(analysis, type, ES_CLASS_REFERENCE))
        return true;
    for (uint32_t i = 0; type && i < type->fields.count; i++) {
        const es_type *field = es_type_of(analysis, type->fields.items[i].type);

        if (es_is_reference(field) ? es_type_of(analysis, field->target) == target
                                   : may_refer_to(analysis, field, target))
            return true;
    }
    for (uint32_t i = 0; type && i < type->bases.count; i++)
        if (may_refer_to(analysis, es_type_of(analysis, type->bases.items[i].type), target))
            return true;
    return false;
}

/* What an object of `type` is, when it is made from the sources with no code of its own. */
static const es_term *plain_value(const es_modelling *m, const es_state *state, const es_type *type,
                                  const es_operands *sources)
{
    const es_term *all = es_any();

    if (!sources->count)
        return type && type->kind != ES_TYPE_CLASS ? es_constant(0) : all;
    const es_operand *first = sources->items;
    if (sources->count == 1 && type &&
        (first->type == type || (type->kind == ES_TYPE_POINTER && !es_is_in_memory(first->type))))
        return es_operand_whole(m->run, state, *first);
    ES_EACH(source, sources) {
        all = es_points_to_either(all, es_operand_whole(m->run, state, *source));
        if (source->place && !source->is_rvalue && !source->is_const && source->type != type &&
            may_refer_to(m->run->analysis, type, source->type))
            all = es_points_to_either(all, es_address(source->place));
    }
    return es_type_traits(m->run->analysis, type)->is_plain ? es_any() : all;
}

/* The callbacks listed for such a class's constructors may belong to its members. */
static bool is_unmodelled_std_class(const es_type *type)
{
    return type->kind == ES_TYPE_CLASS && !type->is_modelled && es_has_prefix(type->name, "std::");
}

static void build(const es_modelling *m, es_state *state, unsigned kind, es_states *next)
{
    es_run *run = m->run;
    es_operand target = es_step_operand_at(m, state, 0);
    es_operands sources = es_step_operands_from(m, state, 1);
    es_functions callbacks = es_callbacks_of(m, kind);
    const es_function *chosen = choose(m, &callbacks, target.type, &sources);
    es_exits exits = {0};

    if (chosen && target.place) {
        es_call_with(run, state, chosen, es_address(target.place),
                     &(es_calling){sources.items, sources.count, .at = m->at}, &exits);
        es_model_take_thrown(m, &exits);
        *next = exits.returned;
        return;
    }
    const es_term *value = plain_value(m, state, target.type, &sources);
    bool is_bitwise = sources.count == 1 && target.type &&
                      (sources.items->type == target.type ||
                       (!es_is_in_memory(target.type) && !es_is_in_memory(sources.items->type)));
    es_rounds r = {.operands = sources, .elements = es_any(), .built = es_any()};
    if (kind == ES_CALLBACK_ASSIGNS && target.place && !is_bitwise) {
        callbacks = es_callbacks_of(m, ES_CALLBACK_ASSIGNS | ES_CALLBACK_CONSTRUCTS);
        r.elements = es_points_to(es_address(target.place));
    }
    /* A scalar has no constructor, and one class's are no part of making another. */
    ES_EACH(callback, &callbacks) {
        bool is_special = (*callback)->special == ES_SPECIAL_COPY || (*callback)->special == ES_SPECIAL_MOVE;
        bool is_needed =
            !is_special || kind == ES_CALLBACK_ASSIGNS || !target.type || (*callback)->owner != target.type->key;

        ES_EACH(source, &sources)
            is_needed |= source->type && source->type->key == (*callback)->owner;
        if ((!is_bitwise || is_unmodelled_std_class(target.type) || (*callback)->owner == target.type->key) &&
            is_needed && (!target.type || es_is_in_memory(target.type) || (*callback)->kind == ES_FUNCTION_METHOD))
            ES_PUSH(run->arena, &r.callbacks, *callback);
    }
    r.is_once = r.callbacks.count == 1;
    state = es_rounds_run(m, state, &r);
    if (r.callbacks.count) {
        es_let_escape(state, value->flags & ES_HAS_FRESH ? value : es_any(), false);
        value = es_points_to_either(value, r.built);
    }
    if (target.place)
        es_store_object(run, state, target.place, value, target.type, m->at);
    ES_PUSH(run->arena, next, state);
}

/* The block that a factory has just acquired for its result is given back if the constructor throws. */
static void make(const es_modelling *m, es_state *state, es_states *next)
{
    const es_step_operand *target = &m->step->operands[0];
    const es_term *place = es_step_operand_at(m, state, 0).place;
    es_exits failed = {0};
    es_modelling inner = *m;
    es_rounds placing = {.callbacks = es_callbacks_of(m, ES_CALLBACK_PLACES), .elements = es_any(), .is_once = true};

    inner.out = &failed;
    state = es_rounds_run(&inner, state, &placing);
    build(&inner, state, ES_CALLBACK_CONSTRUCTS, next);
    ES_EACH(thrown, &failed.thrown)
        if (target->base == ES_OPERAND_RESULT && target->selector_count && target->selectors[0] == ES_SELECT_TARGET)
            es_release(m->run, *thrown, es_address(place), m->at);
    es_model_take_thrown(m, &failed);
}

static void destroy_one(const es_modelling *m, es_state *state, es_operand object, bool is_virtual, es_states *next)
{
    es_exits exits = {0};

    es_destroy(m->run, state, es_address(object.place), object.type, is_virtual, m->at, &exits);
    if (exits.thrown.count)
        es_run_end_path(m->run, ES_TERMINATED); /* the library requires that destructors do not throw */
    *next = exits.returned;
}

/* Whether destroying an object of `type` may release something or run the program's code. */
static bool has_work_to_destroy(es_analysis *analysis, const es_type *type)
{
    const es_traits *traits = es_type_traits(analysis, type);

    if (!type || !type->destructor || es_class_is(analysis, type, ES_CLASS_ALLOCATOR))
        return false;
    ES_EACH(key, &type->arguments)
        if (traits->is_modelled && has_work_to_destroy(analysis, es_type_of(analysis, *key)))
            return true;
    return !traits->is_modelled || !traits->is_plain;
}

static bool has_owning_argument(es_analysis *analysis, const es_type *type)
{
    ES_EACH(key, &type->arguments) {
        const es_type *argument = es_type_of(analysis, *key);

        if ((argument && argument->kind == ES_TYPE_FUNCTION) || has_work_to_destroy(analysis, argument))
            return true;
    }
    return false;
}

/* The pointers in `value` that the destructor of `type` may release: not those that only the compiler's code sees. */
static const es_term *releasable(es_analysis *analysis, const es_term *value, const es_type *type)
{
    const es_symbol *destructor = type ? es_symbol_by_key(analysis, type->destructor) : NULL;
    const es_term *all = es_any();

    if (type && type->kind == ES_TYPE_ARRAY)
        return releasable(analysis, es_project(value, es_any()), es_type_of(analysis, type->target));
    if (!destructor || es_type_traits(analysis, type)->is_plain)
        return all;
    if (type->is_modelled &&
        (es_type_traits(analysis, type)->is_pointer_like ? !es_type_traits(analysis, type)->writes_through
                                                         : !has_owning_argument(analysis, type)))
        return all;
    if (!destructor->declaration->is_implicit || destructor->declaration->is_virtual || type->is_modelled)
        return value;
    ES_EACH(base, &type->bases)
        all = es_points_to_either(all, releasable(analysis, value, es_type_of(analysis, base->type)));
    ES_EACH(field, &type->fields)
        all = es_points_to_either(all, releasable(analysis, es_project(value, es_field_slot(analysis, field->key)),
                                                  es_type_of(analysis, field->type)));
    return all;
}

void es_model_abandon(const es_modelling *m, es_state *state, es_operand object)
{
    if (object.place)
        es_let_escape(state, releasable(m->run->analysis, es_peek(state, object.place), object.type), false);
}

/* Joins `state` with the states after the destructor of `object`. The analysis does not track which elements are
 * destroyed, so what the destructor may release must not count as a leak. */
static es_state *maybe_destroy(const es_modelling *m, es_state *state, es_operand object, bool is_virtual)
{
    es_states ends = {0};

    es_model_abandon(m, state, object);
    destroy_one(m, es_state_copy(m->run->arena, state), object, is_virtual, &ends);
    return es_join_all(m->run, state, &ends);
}

/* For an element that has no single type: a map's key and value, a variant's alternatives, a function's callable. */
static es_state *destroy_mixed(const es_modelling *m, es_state *state, const es_term *element, const es_type *owner)
{
    es_analysis *analysis = m->run->analysis;
    bool is_keyed = es_class_is(analysis, owner, ES_CLASS_KEYED);
    es_names types = owner->arguments;

    if (es_class_is(analysis, owner, ES_CLASS_FUNCTION) && element->kind == ES_PART) {
        const es_term *tag = es_peek(state, es_part(element->a, es_builtin(ES_SLOT_TAG)));

        types = (es_names){0};
        if (tag->kind == ES_TYPE_TAG)
            ES_PUSH(m->run->arena, &types, tag->name);
    }
    for (uint32_t i = 0; i < types.count && (i < 2 || !is_keyed); i++) {
        es_operand part = {.place =
                               is_keyed ? es_part(element, es_builtin(i ? ES_SLOT_SECOND : ES_SLOT_FIRST)) : element,
                           .type = es_type_of(analysis, types.items[i])};

        if (has_work_to_destroy(analysis, part.type))
            state = maybe_destroy(m, state, part, false);
    }
    return state;
}

static void destroy(const es_modelling *m, es_state *state, es_states *next)
{
    es_operand object = es_step_operand_at(m, state, 0);
    const es_step_operand *operand = &m->step->operands[0];
    bool is_one_of_many = operand->selector_count && operand->selectors[operand->selector_count - 1] == ES_SELECT_ANY;
    const es_type *owner = es_type_of(m->run->analysis, m->call->callee->owner);
    bool may_own =
        object.type ? object.type->destructor != NULL : owner && has_owning_argument(m->run->analysis, owner);

    if (!object.place || !may_own ||
        (is_one_of_many && es_is_zero(&state->constraints, es_size(es_read(state, object.place->a, NULL))))) {
        ES_PUSH(m->run->arena, next, state);
        return;
    }
    if (object.type && !is_one_of_many && es_is_exact(object.place) && operand->selectors[0] != ES_SELECT_TARGET) {
        destroy_one(m, state, object, false, next);
        return;
    }
    if (!object.type && !es_class_is(m->run->analysis, owner, ES_CLASS_KEYED))
        es_let_escape(state, es_peek(state, object.place), false);
    if (object.type)
        state = maybe_destroy(m, state, object, !is_one_of_many);
    else if (es_class_is(m->run->analysis, owner, ES_CLASS_MIXED))
        state = destroy_mixed(m, state, object.place, owner);
    ES_PUSH(m->run->arena, next, state);
}

/* Whether the states after a deletion stand for that of a null `pointer` too, since all that they changed lies behind
 * it. There are none yet where the recursion through a chain of owners begins. */
static bool covers_null(const es_states *after, const es_state *before, const es_term *pointer)
{
    ES_EACH(state, after) {
        ES_EACH(write, &(*state)->writes) {
            const es_write *earlier = es_state_history(before, write->place);

            if ((!earlier || earlier->id != write->id) && es_is_exact(write->place) &&
                !es_term_contains(write->place, es_unclobbered(pointer)))
                return false;
        }
    }
    return after->count > 0;
}

/* The second operand is the smart pointer, whose `.first` is its deleter. */
static void delete_owned(const es_modelling *m, es_state *state, es_states *next)
{
    es_analysis *analysis = m->run->analysis;
    es_operand owner = es_step_operand_at(m, state, 1);
    es_operand pointer = {.value = es_step_operand_value(m, state, 0)};
    const es_type *deleter =
        owner.type && owner.type->arguments.count > 1 ? es_type_of(analysis, owner.type->arguments.items[1]) : NULL;
    es_exits exits = {0};

    if (es_is_zero(&state->constraints, pointer.value) || es_is_constant(es_unclobbered(pointer.value), 0)) {
        /* That it was null may be forgotten, so it must not look as if it had been dropped. */
        if (pointer.value->kind == ES_MAYBE_CLOBBERED ||
            (pointer.value->kind == ES_INITIAL && m->call->callee->kind != ES_FUNCTION_DESTRUCTOR))
            es_let_escape(state, pointer.value, false);
        ES_PUSH(m->run->arena, next, state);
        return;
    }
    if (deleter && !es_class_is(m->run->analysis, deleter, ES_CLASS_DELETER)) {
        es_operand callable = {.place = es_part(owner.place, es_builtin(ES_SLOT_FIRST)),
                               .type = es_is_reference(deleter) ? NULL : deleter};
        es_state *idle = es_state_copy(m->run->arena, state);

        if (es_assume(m->run->arena, &state->constraints, pointer.value, true))
            es_call_operand(m->run, state, callable, &(es_calling){&pointer, 1, .at = m->at}, &exits);
        if (es_assume(m->run->arena, &idle->constraints, pointer.value, false))
            es_exit_return(m->run, &exits, idle, NULL);
        *next = exits.returned;
        return;
    }
    es_operand object = {.place = es_deref(pointer.value), .type = es_element_type(analysis, owner.type)};
    es_let_escape(state, es_is_exact(pointer.value) ? es_any() : pointer.value, false);
    es_state *idle = object.type && object.type->destructor ? es_state_copy(m->run->arena, state) : NULL;
    destroy_one(m, state, object, true, next);
    ES_EACH(each, next)
        es_release(m->run, *each, pointer.value, m->at);
    if (idle && !covers_null(next, idle, pointer.value) &&
        es_assume(m->run->arena, &idle->constraints, pointer.value, false))
        ES_PUSH(m->run->arena, next, idle);
}

void es_step_objects(const es_modelling *m, es_state *state, es_states *next)
{
    switch (m->step->verb) {
    case ES_VERB_MAKE:
        make(m, state, next);
        break;
    case ES_VERB_ASSIGN:
        build(m, state, ES_CALLBACK_ASSIGNS, next);
        break;
    case ES_VERB_ABANDON:
        es_model_abandon(m, state, es_step_operand_at(m, state, 0));
        ES_PUSH(m->run->arena, next, state);
        break;
    case ES_VERB_DESTROY:
        destroy(m, state, next);
        break;
    default:
        delete_owned(m, state, next);
    }
}
