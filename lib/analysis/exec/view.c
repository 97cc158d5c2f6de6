/* Runs a class's accessors, or its destructor, on a copy of a state to see which elements they reach. */
#include "analysis/exec/view.h"

#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/state/ranges.h"

typedef struct accessor {
    const char *name;
    uint32_t arguments;
    es_type_kind result;
} accessor;

static const accessor FIRSTS[] = {
    {"begin", 0, ES_TYPE_POINTER}, {"operator[]", 1, ES_TYPE_REFERENCE}, {"data", 0, ES_TYPE_POINTER}, {0}};
static const accessor LASTS[] = {{"end", 0, ES_TYPE_POINTER}, {"size", 0, ES_TYPE_INTEGER}, {0}};

static const es_function *first_among(const es_analysis *analysis, const es_type *type, const accessor *choices)
{
    for (; choices->name; choices++) {
        const es_function *method = es_method_named(analysis, type, choices->name, choices->arguments);
        const es_type *result = method ? es_type_of(analysis, method->result) : NULL;
        const es_type *index =
            result && choices->arguments ? es_type_of(analysis, method->parameters.items[1].type) : NULL;

        if (result && result->kind == choices->result && (!index || index->kind == ES_TYPE_INTEGER))
            return method;
    }
    return NULL;
}

/* A hash table that can reserve. Its block holds more than a range of elements. */
static bool is_keyed(const es_analysis *analysis, const es_type *type)
{
    return es_method_named(analysis, type, "reserve", 1) && es_method_named(analysis, type, "find", 1) &&
           es_method_named(analysis, type, "count", 1);
}

bool es_may_have_view(const es_run *run, const es_type *type)
{
    if (!type || type->kind != ES_TYPE_CLASS || type->is_modelled)
        return false;
    return is_keyed(run->analysis, type) ||
           (type->destructor && (run->summary->builds_in_place || run->summary->destroys_in_place)) ||
           (first_among(run->analysis, type, LASTS) && first_among(run->analysis, type, FIRSTS));
}

/* A run whose findings go nowhere. */
static es_run trial_of(const es_run *run)
{
    return (es_run){.analysis = run->analysis,
                    .arena = run->arena,
                    .function = run->function,
                    .calling_context = run->calling_context,
                    .summary = ES_NEW(run->arena, es_summary),
                    .follows_ranges = true};
}

/* A copy in which places hold what they seem to, whatever aliases may have done. */
static es_state *settled(es_run *run, const es_state *state)
{
    es_state *copy = es_state_copy(run->arena, state);

    copy->thrown = (es_thrown_list){0};
    copy->writes.count = 0;
    copy->written = (es_slices){0};
    copy->clobber = 0;
    return copy;
}

static es_point trial_point(es_run *run, int64_t id)
{
    return (es_point){es_trace_make(run->analysis, run->function, run->function->blocks.items[0].exit.site, NULL), id};
}

es_states es_after_destroying(es_run *run, const es_state *state, es_container container)
{
    es_run trial = trial_of(run);
    es_exits exits = {0};

    es_destroy(&trial, settled(run, state), es_address(container.place), container.type, false, trial_point(run, 1),
               &exits);
    ES_EACH(end, &exits.returned)
        if ((*end)->clobber)
            return (es_states){0};
    return container.type->destructor ? exits.returned : (es_states){0};
}

/* The index that operator[] is tried with. */
static const es_term *some_index(void)
{
    return es_symbol_of(3, es_any(), ES_NONNEGATIVE);
}

static es_states ask(es_run *run, const es_state *state, es_container container, const es_function *method)
{
    const es_term *arguments[] = {es_address(container.place), some_index()};
    es_invocation call = {
        .callee = method, .arguments = arguments, .count = method->parameters.count, .at = trial_point(run, 5)};
    es_run trial = trial_of(run);
    es_exits exits = {0};

    es_invoke_unruled(&trial, settled(run, state), &call, &exits);
    /* A check of the index says nothing about the object. */
    ES_EACH(answer, &exits.returned)
        ES_KEEP_IF(constraint, &(*answer)->constraints, !es_term_contains(constraint->term, some_index()));
    return exits.returned;
}

/* The same, also for an object that is known to be empty, in which no index passes a check. */
static es_states ask_for_first(es_run *run, const es_state *state, es_container container, const es_function *method)
{
    es_states answers = ask(run, state, container, method);
    es_state unconstrained = *state;

    if (answers.count)
        return answers;
    unconstrained.constraints = (es_path_condition){0};
    answers = ask(run, &unconstrained, container, method);
    ES_EACH(answer, &answers)
        ES_EACH(constraint, &state->constraints)
            (*answer)->is_dead |=
                !es_assume_range(run->arena, &(*answer)->constraints, constraint->term, constraint->range);
    ES_KEEP_IF(answer, &answers, !(*answer)->is_dead);
    return answers;
}

/* The pointer to the first element that `method` has shown by its result; NULL when it shows none. */
static const es_term *first_shown(const es_function *method, const es_state *answer)
{
    const es_term *pointer = answer->value ? es_unclobbered(answer->value) : es_any();

    if (method->parameters.count > 1)
        pointer = es_offset(pointer, es_scale(some_index(), -1));
    const es_term *root = es_root(es_deref(pointer));
    bool is_plain = root->kind != ES_POINTEE || root->a->kind == ES_INITIAL || root->a->kind == ES_ARGUMENT ||
                    es_is_constant(root->a, 0);

    return is_plain && es_is_element(es_deref(pointer)) && !es_term_contains(pointer, some_index()) ? pointer : NULL;
}

static es_elements_views views_by_accessors(es_run *run, const es_state *state, es_container container,
                                            const es_function *to_first, const es_function *to_last)
{
    const es_type *element = es_type_of(run->analysis, es_type_of(run->analysis, to_first->result)->target);
    bool gives_end = es_type_of(run->analysis, to_last->result)->kind == ES_TYPE_POINTER;
    es_states firsts = ask_for_first(run, state, container, to_first);
    es_elements_views views = {0};

    ES_EACH(each, &firsts) {
        const es_term *first = first_shown(to_first, *each);
        es_states lasts = ask(run, *each, container, to_last);

        ES_EACH(last, &lasts) {
            const es_term *value = (*last)->value ? es_unclobbered((*last)->value) : es_any();
            const es_term *count = first && gives_end ? es_difference(value, first) : value;

            if (!first || !element || !es_is_exact(count))
                return (es_elements_views){0};
            ES_PUSH(run->arena, &views, (es_elements_view){(*last)->constraints, first, count, element});
        }
    }
    return views;
}

/* The one slice of elements that a destructor has destroyed. It may have destroyed none. */
static bool view_of_destroyed(const es_run *run, const es_state *before, const es_state *after, es_elements_view *out)
{
    *out = (es_elements_view){after->constraints, es_constant(0), es_constant(0), NULL};
    ES_EACH(slice, &after->written) {
        const es_term *built = es_part(es_root(slice->array), es_builtin(ES_SLOT_BUILT));
        const es_term *count = es_subtract(es_peek(before, built), es_peek(after, built));
        const es_term *first = es_part(slice->array, slice->low);

        if (es_is_constant(count, 0) || es_subtract(slice->high, slice->low) != count)
            continue;
        if (!es_is_exact(count) || !es_is_element(first) || !es_is_constant(out->count, 0))
            return false;
        out->first = es_address(first);
        out->count = count;
        out->element = es_declared_type(run, first);
    }
    ES_EACH(cell, &after->cells) {
        const es_term *built = es_part(cell->root, es_builtin(ES_SLOT_BUILT));

        if (es_peek(before, built) != es_peek(after, built) && cell->root != es_root(es_deref(out->first)))
            return false;
    }
    return true;
}

/* A destructor that destroys nothing on some path may just have nothing to do for the elements there. */
static es_elements_views views_by_destructor(es_run *run, const es_state *state, es_container container)
{
    es_states ends = es_after_destroying(run, state, container);
    es_elements_views views = {0};
    const es_elements_view *shown = NULL;

    ES_EACH(end, &ends) {
        es_elements_view view;

        if (!view_of_destroyed(run, state, *end, &view))
            return (es_elements_views){0};
        ES_PUSH(run->arena, &views, view);
    }
    ES_EACH(view, &views)
        shown = es_is_constant(view->count, 0) ? shown : view;
    ES_EACH(view, &views) {
        if (!es_is_constant(view->count, 0))
            continue;
        if (!shown || !(es_is_zero(&view->constraints, shown->first) || es_is_zero(&view->constraints, shown->count)))
            return (es_elements_views){0};
        *view = (es_elements_view){view->constraints, shown->first, shown->count, shown->element};
    }
    return views;
}

es_elements_views es_views_of(es_run *run, const es_state *state, es_container container)
{
    const es_function *to_first = first_among(run->analysis, container.type, FIRSTS);
    const es_function *to_last = first_among(run->analysis, container.type, LASTS);

    return to_first && to_last ? views_by_accessors(run, state, container, to_first, to_last)
                               : views_by_destructor(run, state, container);
}

bool es_is_opaque(es_run *run, const es_term *object, const es_type *type)
{
    return is_keyed(run->analysis, type) ||
           (first_among(run->analysis, type, FIRSTS) && first_among(run->analysis, type, LASTS) &&
            !es_views_of(run, ES_NEW(run->arena, es_state), (es_container){object, type}).count);
}
