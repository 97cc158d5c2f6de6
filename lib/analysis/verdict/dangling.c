/* Finds dangling pointers: observable state that refers to something freed, destroyed or moved. */
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/search.h"

/* Whether a tag or count that guards the pointer has changed too. The program may then treat the pointer as unused. */
static bool is_disowned(const es_search *s, const es_term *holder)
{
    ES_EACH(change, s->changes) {
        if (change->place == holder || es_root(change->place) != es_root(holder) ||
            !(change->place->flags & ES_PLAIN) ||
            (change->value->kind != ES_CONSTANT && es_is_exact(holder) && !es_is_index(holder->b ? holder->b : holder)))
            continue;
        if (!es_is_exact(holder) || (holder->kind == ES_PART && es_is_index(holder->b)))
            return true;
        ES_EACH(constraint, &s->state->constraints)
            if (es_term_contains(constraint->term, es_initial(change->place)))
                return true;
    }
    return false;
}

static bool still_holds(const es_search *s, const es_term *holder, const es_term *pointer)
{
    const es_term *outer = holder;

    while (outer->kind == ES_PART && (!es_is_exact(outer) || (es_is_index(outer->b) && outer->a->kind == ES_PART)))
        outer = outer->a;
    if (outer != holder)
        return es_is_exact(outer) && !es_state_has_changed(s->run->arena, s->state, outer);
    /* An element that has been removed can still be read at its old index. */
    for (; outer->kind == ES_PART; outer = outer->a)
        if (es_is_index(outer->b) && es_ends_in(outer->a, ES_SLOT_CONTENT) &&
            es_object_base(es_peek(s->state, outer->a)) != es_initial(outer->a))
            return false;
    return es_peek(s->state, holder) == pointer;
}

/* Whether the access path to `holder` from an argument or a global is as it was on entry. */
static bool is_still_reached(const es_search *s, const es_term *holder)
{
    const es_term *root = es_root(holder);

    if (es_is_freed(s->state, holder))
        return false;
    if (root->kind != ES_POINTEE || root->a->kind == ES_ARGUMENT)
        return true;
    return root->a->kind == ES_INITIAL && still_holds(s, root->a->a, root->a) && is_still_reached(s, root->a->a);
}

/* The content of the innermost container that `place` is in; NULL when there is none. */
static const es_term *content_around(const es_term *place)
{
    while (place->kind == ES_PART && !(es_is_index(place->b) && es_ends_in(place->a, ES_SLOT_CONTENT)))
        place = place->a;
    return place->kind == ES_PART ? place->a : NULL;
}

/* Whether a container is as it was, although something that its elements point to has been freed. */
static bool keeps_freed_elements(const es_state *state, const es_term *content)
{
    ES_EACH(write, &state->writes) {
        const es_term *block = es_is_block_life(write->place) ? write->place->a : NULL;

        if (block && block->kind == ES_POINTEE && block->a->kind == ES_INITIAL &&
            content_around(block->a->a) == content)
            return es_peek(state, content) == es_initial(content) && !es_is_freed(state, content);
    }
    return false;
}

/* If the pointer also dangles on a normal return, or the function never returns, the exception is not the cause. */
static bool dangles_on_return_too(const es_search *s, const es_term *life, const es_term *pointer)
{
    const es_term *content = content_around(pointer->a);

    ES_EACH(returned, s->witnessing->returns) {
        bool is_left = es_is_exact(pointer) && es_is_constant(es_peek(*returned, life), ES_LIFE_ENDED) &&
                       es_peek(*returned, pointer->a) == pointer && !es_is_zero(&(*returned)->constraints, pointer);

        if (!(*returned)->swallowed && (is_left || (content && keeps_freed_elements(*returned, content))))
            return true;
    }
    return !s->witnessing->returns->count;
}

/* Whether a release went through so many possible pointers that they were coarsened. Any one of them is then a guess.
 */
static bool has_coarse_release(const es_search *s)
{
    ES_EACH(change, s->changes)
        if (es_is_block_life(change->place) && change->place->a->kind == ES_POINTEE &&
            change->place->a->a->kind == ES_REACH)
            return true;
    return false;
}

/* Where a container's elements have been merged, a smart pointer among them may seem to own any pointer beside it. */
static bool is_freed_by_library(const es_search *s, const es_write *write)
{
    const es_function *callee = write->trace ? es_callee_at(s->run->analysis, es_trace_end(write->trace)) : NULL;

    return callee && callee->is_modelled && callee->kind != ES_FUNCTION_FREE &&
           !es_ends_in_release(s->run->analysis, write->trace);
}

static void find_freed(es_search *s, es_change change, const es_write *write)
{
    const es_term *block = change.place->a;
    const es_term *pointer = block->kind == ES_POINTEE ? block->a : block;

    if (pointer->kind != ES_INITIAL || (es_is_exact(pointer) ? !es_is_constant(change.value, ES_LIFE_ENDED)
                                                             : has_coarse_release(s) || is_freed_by_library(s, write)))
        return;
    const es_term *holder = pointer->a;
    if (!es_is_observable(holder) || es_is_zero(&s->state->constraints, pointer) || !still_holds(s, holder, pointer) ||
        !is_still_reached(s, holder) || is_disowned(s, holder) || dangles_on_return_too(s, change.place, pointer))
        return;
    es_name name = es_describe_place(s->run, holder);
    es_search_report(s,
                     (es_defect){.kind = ES_DEFECT_DANGLING,
                                 .place = holder,
                                 .cause = write->trace,
                                 .is_by_release = true,
                                 .reason = es_intern_printf("%s still refers to what has been released", name)},
                     name);
}

static void find_destroyed(es_search *s, es_change change, const es_write *write)
{
    const es_term *object = change.place->a;
    const es_term *built = es_count_since_entry(s->state, es_part(es_root(object), es_builtin(ES_SLOT_BUILT)));
    bool may_be_marked_empty = false;

    /* No more was destroyed than built, so this is a rollback of objects that a loop has made. */
    if (!es_is_exact(built) || es_is_surplus(s->state, built))
        return;
    ES_EACH(other, s->changes)
        may_be_marked_empty |= !es_is_within(other->place, object) && !es_is_block_life(other->place) &&
                               !es_is_object_life(other->place) && !es_is_freed(s->state, other->place);
    if (es_is_constant(es_peek(s->state, es_block_life(es_root(object))), ES_LIFE_ENDED) ||
        (may_be_marked_empty && !es_is_destroyed_with_owner(s, object)))
        return;
    es_name name = es_describe_place(s->run, object);
    es_search_report(
        s,
        (es_defect){.kind = ES_DEFECT_DANGLING,
                    .place = change.place,
                    .cause = write->trace,
                    .is_by_release = true,
                    .reason = es_intern_printf("%s has been destroyed in place and not built again", name)},
        name);
}

/* What `value` is sure to point to that does not outlive the unwinding, in words; else NULL. */
static const char *doomed_target(const es_search *s, const es_term *value)
{
    const es_function *function = s->run->function;

    if (value->kind == ES_STORE || value->kind == ES_PUSHED || value->kind == ES_INSERTED ||
        value->kind == ES_APPENDED) {
        const char *found = doomed_target(s, value->c);

        if (!found && value->kind == ES_INSERTED)
            found = doomed_target(s, value->b);
        return found ? found : doomed_target(s, value->a);
    }
    if (value->kind != ES_ADDRESS && value->kind != ES_ARGUMENT)
        return NULL;
    const es_term *root = es_root(es_deref(value));
    if (root->kind == ES_LOCAL && root->n >= 0 && !function->locals.items[root->n].is_static) {
        es_name name = function->locals.items[root->n].name;

        return name ? es_intern_printf("the local %s, which is being unwound", name)
                    : "a temporary that is being unwound";
    }
    if (root->kind == ES_FRESH && es_is_constant(es_peek(s->state, es_block_life(root)), ES_LIFE_ENDED))
        return "an object that has been freed";
    if (root->kind == ES_POINTEE && root->a->kind == ES_ARGUMENT && root->a->op != ES_BORROWED &&
        s->state->thrown.count)
        return root->a->op == ES_UNBORN ? "an object whose construction has failed"
                                        : "a parameter that is being unwound";
    return NULL;
}

/* A pointer to a local that a return leaves behind too is not due to the exception. */
static bool outlives_on_return_too(const es_search *s, es_change change)
{
    if (!(change.value->flags & ES_HAS_LOCAL))
        return false;
    ES_EACH(returned, s->witnessing->returns)
        if (!(*returned)->swallowed &&
            doomed_target(s, es_peek(*returned, change.place)) == doomed_target(s, change.value))
            return true;
    return false;
}

static bool may_have_moved(const es_search *s, es_change change)
{
    const es_term *container = change.place->a;

    if (!es_ends_in(change.place, ES_SLOT_CONTENT) || container->kind != ES_PART || es_is_index(container->b) ||
        (change.value->kind != ES_PUSHED && change.value->kind != ES_APPENDED))
        return false;
    const es_type *type = es_type_of(s->run->analysis, container->b->slot->type);
    const es_term *room = es_part(container, es_builtin(ES_SLOT_ROOM));
    return es_class_is(s->run->analysis, type, ES_CLASS_CONTIGUOUS) && es_peek(s->state, room) == es_initial(room);
}

/* Finds a pointer into a container that has reallocated, which the normal path goes on to refresh. */
static void find_reallocated(es_search *s, es_change grown, const es_write *growth)
{
    ES_EACH(returned, s->witnessing->returns) {
        ES_EACH(refresh, &(*returned)->writes) {
            const es_term *value = es_peek(*returned, refresh->place);
            const es_write *mine = es_state_history(s->state, refresh->place);

            if (value->kind != ES_ADDRESS || !es_is_within(value->a, grown.place) || !es_is_exact(refresh->place) ||
                !es_is_observable(refresh->place) || refresh->place->flags & ES_PLAIN ||
                !es_state_history(*returned, grown.place) || es_root(refresh->place) != es_root(grown.place) ||
                es_is_within(refresh->place, grown.place) ||
                (mine &&
                 (mine > growth || mine->id == refresh->id || es_peek(s->state, mine->place)->kind != ES_ADDRESS)) ||
                es_is_zero(&s->state->constraints, es_peek(s->state, refresh->place)))
                continue;
            es_name name = es_describe_place(s->run, refresh->place);
            es_search_report(s,
                             (es_defect){.kind = ES_DEFECT_DANGLING,
                                         .place = refresh->place,
                                         .cause = growth->trace,
                                         .is_by_release = true,
                                         .reason = es_intern_printf(
                                             "%s still refers to the old elements after %s has been reallocated", name,
                                             es_describe_place(s->run, grown.place))},
                             name);
        }
    }
}

void es_find_dangling(es_search *s)
{
    ES_EACH(change, s->changes) {
        const es_write *write = es_state_explain(s->state, change->place);

        if (!write || write->is_guessed)
            continue;
        if (es_is_block_life(change->place)) {
            find_freed(s, *change, write);
        } else if (es_is_object_life(change->place)) {
            /* What was constructed here and then destroyed is raw storage again. */
            if (es_is_constant(change->value, ES_LIFE_ENDED) && !write->is_raised && es_is_exact(change->place) &&
                !(change->place->flags & ES_HAS_SYMBOL))
                find_destroyed(s, *change, write);
        } else if (may_have_moved(s, *change) && !doomed_target(s, change->value)) {
            find_reallocated(s, *change, write);
        } else if (es_is_exact(change->place) && doomed_target(s, change->value) &&
                   !es_is_freed(s->state, change->place) && !outlives_on_return_too(s, *change)) {
            es_name name = es_describe_place(s->run, change->place);

            es_search_report(
                s,
                (es_defect){.kind = ES_DEFECT_DANGLING,
                            .place = change->place,
                            .cause = write->trace,
                            .reason = es_intern_printf("%s still refers to %s", name, doomed_target(s, change->value))},
                name);
        }
    }
}
