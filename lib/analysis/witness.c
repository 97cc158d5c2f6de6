/* A false None blocks a commit, so each kind asks for exact values on a path that is known to be possible. */
#include "analysis/witness.h"

#include "analysis/invariant.h"
#include "analysis/policy.h"

es_name es_describe_place_in(const es_analysis *analysis, const es_function *function, const es_term *place)
{
    if (place->kind == ES_GLOBAL) {
        const es_global *global = es_program_global(analysis->program, place->name);

        return global ? global->name : es_intern("the outside world");
    }
    if (place->kind == ES_PART && !es_is_index(place->b) &&
        strncmp(place->b->slot->name, "$pair ", strlen("$pair ")) == 0)
        return es_intern_printf("what %s holds", place->b->slot->name + strlen("$pair "));
    if (place->kind == ES_PART)
        return es_is_index(place->b) || place->b->slot->inherits || place->b->slot->is_meta
                   ? es_describe_place_in(analysis, function, place->a)
                   : place->b->slot->name;
    const es_term *pointer = place->kind == ES_POINTEE ? place->a : place;
    while (pointer->kind == ES_REACH || pointer->kind == ES_OPERATION || pointer->kind == ES_SYMBOL ||
           pointer->kind == ES_MIX)
        pointer = pointer->a;
    if (pointer->kind == ES_INITIAL || pointer->kind == ES_ADDRESS)
        return es_intern_printf("what %s refers to", es_describe_place_in(analysis, function, pointer->a));
    if (pointer->kind == ES_ARGUMENT && pointer->n == 0 && function->kind != ES_FUNCTION_FREE)
        return es_intern("*this");
    if (pointer->kind == ES_ARGUMENT && pointer->n >= 0 && function->parameters.items[pointer->n].name)
        return function->parameters.items[pointer->n].name;
    return es_intern("shared state");
}

es_name es_describe_place(const es_run *run, const es_term *place)
{
    return es_describe_place_in(run->analysis, run->function, place);
}

typedef struct search {
    es_witnessing *witnessing;
    es_run *run;
    const es_state *state;
    const es_changes *changes;
    es_defects found;
} search;

/* An allocation can always fail, while a library's check may be one that the caller has made sure of. */
static const es_thrown *surest(const es_thrown_list *list)
{
    const es_thrown *best = es_thrown_best(list);

    ES_EACH(thrown, list)
        if (best->cause == ES_CAUSE_LIBRARY && thrown->cause == ES_CAUSE_ALLOCATION)
            best = thrown;
    return best;
}

static void report(search *s, es_defect defect, es_name subject)
{
    /* The callee's defect is the same one, seen from nearer. */
    ES_EACH(known, &s->found)
        if (known->kind == defect.kind && known->holder != s->run->function && defect.kind != ES_DEFECT_LEAK)
            return;
    defect.holder = s->run->function;
    defect.key = es_intern_printf("%s: %s", es_defect_name(defect.kind), subject);
    defect.is_swallowed = !s->state->thrown.count;
    defect.thrown = defect.is_swallowed ? *s->state->swallowed : *surest(&s->state->thrown);
    es_defects_add(s->run->arena, &s->found, defect);
}

bool es_is_freed(const es_state *state, const es_term *place)
{
    if (es_root(place)->kind == ES_POINTEE &&
        es_is_constant(es_peek(state, es_part(es_root(place), es_builtin(ES_SLOT_LIFE))), ES_LIFE_ENDED))
        return true;
    for (; place->kind == ES_PART; place = place->a)
        if (es_is_constant(es_peek(state, es_part(place, es_builtin(ES_SLOT_ALIVE))), ES_LIFE_ENDED))
            return true;
    return false;
}

static void keep_inherited(search *s)
{
    ES_EACH(defect, &s->state->defects) {
        const es_term *place = defect->place;

        /* What has leaked stays so, whichever exception leaves and whatever paths have been merged since. */
        if (!place && s->state->thrown.count) {
            es_defect leak = *defect;

            leak.is_swallowed = false;
            es_defects_add(s->run->arena, &s->found, leak);
            continue;
        }
        if (defect->is_swallowed == (s->state->thrown.count > 0) || s->state->is_blurred ||
            (place && !es_is_observable(place)))
            continue;
        bool remains =
            !place || (defect->kind == ES_DEFECT_DANGLING ? es_peek(s->state, place) == defect->value
                                                          : es_state_has_changed(s->run->arena, s->state, place));
        const es_write *write = place ? es_state_history(s->state, place) : NULL;
        if (remains && !(write && write->undo) &&
            !(place && !es_ends_in(place, ES_SLOT_ALIVE) && es_is_freed(s->state, place)))
            es_defects_add(s->run->arena, &s->found, *defect);
    }
}

/* ---- dangling ---- */

/* Whether a tag or count that was consulted on the way has changed since: the pointer may then be dead by agreement. */
static bool is_disowned(const search *s, const es_term *holder)
{
    ES_EACH(change, s->changes) {
        if (change->place == holder || es_root(change->place) != es_root(holder) ||
            !(change->place->flags & ES_PLAIN) ||
            (change->value->kind != ES_CONSTANT && es_is_exact(holder) && !es_is_index(holder->b ? holder->b : holder)))
            continue;
        if (!es_is_exact(holder) || (holder->kind == ES_PART && es_is_index(holder->b)))
            return true;
        ES_EACH(fact, &s->state->facts)
            if (es_term_contains(fact->term, es_initial(change->place)))
                return true;
    }
    return false;
}

static bool still_holds(const search *s, const es_term *holder, const es_term *pointer)
{
    const es_term *outer = holder;

    while (outer->kind == ES_PART && (!es_is_exact(outer) || (es_is_index(outer->b) && outer->a->kind == ES_PART)))
        outer = outer->a;
    if (outer != holder)
        return es_is_exact(outer) && !es_state_has_changed(s->run->arena, s->state, outer);
    return es_peek(s->state, holder) == pointer;
}

/* Whether the way to `holder` from an argument or a global is as it was on entry. */
static bool is_still_reached(const search *s, const es_term *holder)
{
    const es_term *root = es_root(holder);

    if (es_is_freed(s->state, holder))
        return false;
    if (root->kind != ES_POINTEE || root->a->kind == ES_ARGUMENT)
        return true;
    return root->a->kind == ES_INITIAL && still_holds(s, root->a->a, root->a) && is_still_reached(s, root->a->a);
}

/* A function that returns with the pointer as dead, or never returns, owes that to no exception. */
static bool is_left_so_anyway(const search *s, const es_term *life, const es_term *pointer)
{
    ES_EACH(returned, s->witnessing->returns)
        if (!(*returned)->swallowed && es_is_exact(pointer) &&
            es_is_constant(es_peek(*returned, life), ES_LIFE_ENDED) && es_peek(*returned, pointer->a) == pointer &&
            !es_is_zero(&(*returned)->facts, pointer))
            return true;
    return !s->witnessing->returns->count;
}

static void find_freed(search *s, es_change change, const es_write *write)
{
    const es_term *block = change.place->a;
    const es_term *pointer = block->kind == ES_POINTEE ? block->a : block;

    if (pointer->kind != ES_INITIAL || (es_is_exact(pointer) && !es_is_constant(change.value, ES_LIFE_ENDED)))
        return;
    const es_term *holder = pointer->a;
    if (!es_is_observable(holder) || es_is_zero(&s->state->facts, pointer) || !still_holds(s, holder, pointer) ||
        !is_still_reached(s, holder) || is_disowned(s, holder) || is_left_so_anyway(s, change.place, pointer))
        return;
    es_name name = es_describe_place(s->run, holder);
    report(s,
           (es_defect){.kind = ES_DEFECT_DANGLING,
                       .place = holder,
                       .cause = write->trace,
                       .reason = es_intern_printf("%s still refers to what has been released", name)},
           name);
}

static void find_destroyed(search *s, es_change change, const es_write *write)
{
    const es_term *object = change.place->a;

    ES_EACH(other, s->changes)
        if (!es_is_within(other->place, object) && !es_ends_in(other->place, ES_SLOT_LIFE) &&
            !es_ends_in(other->place, ES_SLOT_ALIVE) && !es_is_freed(s->state, other->place))
            return;
    if (es_is_constant(es_peek(s->state, es_part(es_root(object), es_builtin(ES_SLOT_LIFE))), ES_LIFE_ENDED))
        return;
    es_name name = es_describe_place(s->run, object);
    report(s,
           (es_defect){.kind = ES_DEFECT_DANGLING,
                       .place = change.place,
                       .cause = write->trace,
                       .reason = es_intern_printf("%s has been destroyed in place and not built again", name)},
           name);
}

/* What `value` is sure to point to that does not outlive the unwinding, in words; else NULL. */
static const char *doomed_target(const search *s, const es_term *value)
{
    const es_function *function = s->run->function;

    if (value->kind == ES_WITH || value->kind == ES_PUSHED || value->kind == ES_INSERTED ||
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
    if (root->kind == ES_FRESH &&
        es_is_constant(es_peek(s->state, es_part(root, es_builtin(ES_SLOT_LIFE))), ES_LIFE_ENDED))
        return "an object that has been freed";
    if (root->kind == ES_POINTEE && root->a->kind == ES_ARGUMENT && root->a->op != ES_BORROWED &&
        s->state->thrown.count)
        return root->a->op == ES_UNBORN ? "an object whose construction has failed"
                                        : "a parameter that is being unwound";
    return NULL;
}

static bool may_have_moved(const search *s, es_change change)
{
    const es_term *container = change.place->a;

    if (!es_ends_in(change.place, ES_SLOT_CONTENT) || container->kind != ES_PART || es_is_index(container->b) ||
        (change.value->kind != ES_PUSHED && change.value->kind != ES_APPENDED))
        return false;
    const es_type *type = es_type_of(s->run->analysis, container->b->slot->type);
    const es_term *room = es_part(container, es_builtin(ES_SLOT_ROOM));
    return type && (strcmp(type->name, "std::vector") == 0 || strcmp(type->name, "std::basic_string") == 0) &&
           es_peek(s->state, room) == es_initial(room);
}

/* A pointer that the normal path aims at the elements anew, after they have moved. */
static void find_reallocated(search *s, es_change grown, const es_write *growth)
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
                es_is_zero(&s->state->facts, es_peek(s->state, refresh->place)))
                continue;
            es_name name = es_describe_place(s->run, refresh->place);
            report(s,
                   (es_defect){.kind = ES_DEFECT_DANGLING,
                               .place = refresh->place,
                               .cause = growth->trace,
                               .reason =
                                   es_intern_printf("%s still refers to the old elements after %s has been reallocated",
                                                    name, es_describe_place(s->run, grown.place))},
                   name);
        }
    }
}

static void find_dangling(search *s)
{
    ES_EACH(change, s->changes) {
        const es_write *write = es_state_explain(s->state, change->place);

        if (!write || write->is_guessed)
            continue;
        if (es_ends_in(change->place, ES_SLOT_LIFE)) {
            find_freed(s, *change, write);
        } else if (es_ends_in(change->place, ES_SLOT_ALIVE)) {
            if (es_is_constant(change->value, ES_LIFE_ENDED) && es_is_exact(change->place) &&
                !(change->place->flags & ES_HAS_SYMBOL))
                find_destroyed(s, *change, write);
        } else if (may_have_moved(s, *change) && !doomed_target(s, change->value)) {
            find_reallocated(s, *change, write);
        } else if (es_is_exact(change->place) && doomed_target(s, change->value) &&
                   !es_is_freed(s->state, change->place)) {
            es_name name = es_describe_place(s->run, change->place);

            report(
                s,
                (es_defect){.kind = ES_DEFECT_DANGLING,
                            .place = change->place,
                            .cause = write->trace,
                            .reason = es_intern_printf("%s still refers to %s", name, doomed_target(s, change->value))},
                name);
        }
    }
}

/* ---- leak ---- */

/* What the normal path never frees and always drops is lost on purpose. */
static bool is_never_freed(const search *s, const es_term *root)
{
    bool is_dropped = false;

    ES_EACH(returned, s->witnessing->returns) {
        const es_cell *cell = (*returned)->swallowed ? NULL : es_state_find(*returned, root);

        if (cell && !cell->is_lost)
            return false;
        is_dropped |= cell != NULL;
    }
    ES_EACH(freed, &s->run->freed)
        if ((*freed)->n == root->n && s->state->thrown.count)
            return false;
    return is_dropped;
}

static void find_leaks(search *s)
{
    ES_EACH(cell, &s->state->cells)
        if (cell->is_lost && !cell->is_doubtful && cell->origin && !is_never_freed(s, cell->root))
            report(s,
                   (es_defect){
                       .kind = ES_DEFECT_LEAK,
                       .cause = cell->origin,
                       .reason = es_intern_printf(
                           "%s is never released: no owner holds it when the exception is thrown", cell->resource)},
                   cell->resource);
}

/* ---- unbalanced ---- */

static const es_states *after_destruction(es_witnessing *witnessing)
{
    es_run *run = witnessing->run;
    es_summary *summary = run->summary;
    es_summary unseen = {0};
    es_exits exits = {0};

    if (witnessing->knows_destroyed)
        return &witnessing->destroyed;
    run->summary = &unseen;
    ES_EACH(returned, witnessing->returns) {
        es_point at = {es_trace_make(run->analysis, run->function, run->function->blocks.items[0].exit.site, NULL), 1};

        es_destroy(run, es_state_copy(run->arena, *returned), es_argument(run->analysis, run->function, 0),
                   es_type_of(run->analysis, run->function->owner), false, at, &exits);
    }
    run->summary = summary;
    witnessing->destroyed = exits.returned;
    witnessing->knows_destroyed = true;
    return &witnessing->destroyed;
}

/* The undo of `write` if every normal path that makes the write undoes it; else NULL. */
static const es_trace *usual_undo(const es_states *returns, const es_write *write)
{
    const es_trace *same = NULL;
    const es_trace *alike = NULL;
    bool is_always_undone = true;

    ES_EACH(returned, returns) {
        const es_write *theirs = (*returned)->swallowed ? NULL : es_state_history(*returned, write->place);

        if (!theirs)
            continue;
        if ((theirs->trace == write->trace || theirs->is_merged) && !theirs->undo)
            return NULL;
        is_always_undone &= theirs->undo != NULL;
        if (theirs->trace == write->trace)
            same = theirs->undo;
        else if ((theirs->is_relative && write->is_relative) || (theirs->is_raised && write->is_raised))
            alike = theirs->undo;
    }
    return same ? same : is_always_undone ? alike : NULL;
}

static void find_unbalanced(search *s)
{
    ES_EACH(change, s->changes) {
        const es_write *write = es_state_history(s->state, change->place);

        if (!write || write->is_guessed || write->is_lowered || !es_is_exact(change->place) ||
            es_ends_in(change->place, ES_SLOT_ALIVE))
            continue;
        const es_trace *undo = usual_undo(s->witnessing->returns, write);
        bool is_by_destructor = !undo && s->run->function->kind == ES_FUNCTION_CONSTRUCTOR && s->state->thrown.count;
        if (is_by_destructor && (undo = usual_undo(after_destruction(s->witnessing), write)))
            undo = undo->inner ? undo->inner : undo;
        if (!undo)
            continue;
        es_name name = es_describe_place(s->run, change->place);
        report(s,
               (es_defect){.kind = ES_DEFECT_UNBALANCED,
                           .place = change->place,
                           .cause = write->trace,
                           .skipped = undo,
                           .reason = es_intern_printf("%s is left as `%s` made it: the exception skips %s`%s`", name,
                                                      es_trace_site(write->trace)->text,
                                                      is_by_destructor ? "the destructor's " : "",
                                                      es_trace_site(undo)->text)},
               name);
    }
}

/* ---- out-of-sync ---- */

static void find_out_of_sync(search *s)
{
    ES_EACH(mark, &s->state->marks) {
        const es_progress *progress = es_invariant_unfinished(s->run, s->state, mark);
        const es_invariant_rule *rule = &s->run->analysis->rules->invariants.items[mark->membership.invariant];

        if (!progress || !es_is_observable(mark->place) || !es_state_has_changed(s->run->arena, s->state, mark->place))
            continue;
        report(
            s,
            (es_defect){.kind = ES_DEFECT_OUT_OF_SYNC,
                        .place = mark->place,
                        .invariant = mark->membership.invariant,
                        .cause = mark->trace,
                        .skipped = progress->next,
                        .reason = es_intern_printf(
                            "the invariant \"%s\" is broken: %s has been written, and `%s` has not finished",
                            rule->name, es_describe_place(s->run, mark->place), es_trace_site(progress->next)->text)},
            es_intern(rule->name));
    }
}

es_defects es_find_defects(es_witnessing *witnessing, const es_state *state, const es_changes *changes)
{
    search s = {.witnessing = witnessing, .run = witnessing->run, .state = state, .changes = changes};

    keep_inherited(&s);
    if (state->is_blurred)
        return s.found;
    find_dangling(&s);
    find_leaks(&s);
    find_unbalanced(&s);
    find_out_of_sync(&s);
    return s.found;
}
