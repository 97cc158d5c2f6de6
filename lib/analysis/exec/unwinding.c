/* Adds a defect to the state at the moment of a second release or destruction, or of the end of occupied storage. */
#include "analysis/exec/unwinding.h"

#include "analysis/state/lifetime.h"

static bool can_prove_defect(const es_state *state)
{
    return (state->thrown.count || state->handler) && !state->may_be_infeasible && !state->has_lost_flags;
}

static void report(es_run *run, es_state *state, es_defect defect)
{
    defect.holder = run->function;
    defect.key = es_intern_printf("%s: %s", es_defect_name(defect.kind), defect.subject);
    defect.thrown = *es_thrown_best(state->thrown.count ? &state->thrown : &state->handler->thrown);
    if (defect.thrown.is_doubtful)
        defect.thrown.cause = ES_CAUSE_GUESS;
    es_defects_add(run->arena, &state->defects, defect);
}

static es_name name_of(const es_run *run, const es_state *state, const es_term *place)
{
    const es_term *root = es_root(place);
    const es_cell *cell = root->kind == ES_FRESH ? es_state_find(state, root) : NULL;

    if (root->kind == ES_LOCAL && root->n >= 0 && run->function->locals.items[root->n].name)
        return es_intern_printf("the local %s", run->function->locals.items[root->n].name);
    return cell && cell->resource ? cell->resource : es_describe_place(run, place);
}

/* `first` is the release or destruction before the exception, if it is known. */
static void report_repeat(es_run *run, es_state *state, es_name name, const char *verb, const es_trace *first,
                          es_point at)
{
    report(run, state,
           (es_defect){.kind = ES_DEFECT_DANGLING,
                       .subject = es_intern_printf("%s, %s twice", name, verb),
                       .reason = es_intern_printf("%s is %s a second time as the exception leaves", name, verb),
                       .cause = first ? first : at.trace,
                       .is_by_release = true,
                       .grounds = first ? at.trace : NULL,
                       .grounds_note = es_intern_printf("has it %s again", verb),
                       .fix = es_intern_printf("Let only one owner have it %s: clear the pointer or the flag that "
                                               "the other one goes by, before anything can throw.",
                                               verb)});
}

static void note_occupied(es_run *run, es_state *state, const es_term *root, es_name name, const es_trace *end)
{
    const es_term *built = es_part(root, es_builtin(ES_SLOT_BUILT));

    if (run->has_cleaned_up || !es_is_surplus(state, es_count_since_entry(state, built)))
        return;
    const es_trace *cause = NULL;
    ES_EACH(placed, &run->placements)
        cause = es_root(placed->block) == root ||
                        (root->kind == ES_FRESH && placed->block->kind == ES_FRESH && placed->block->n == root->n)
                    ? placed->trace
                    : cause;
    if (cause)
        report(run, state,
               (es_defect){.kind = ES_DEFECT_LEAK,
                           .subject = es_intern_printf("what is built in %s", name),
                           .reason = es_intern_printf("what has been built in %s is never destroyed: %s", name,
                                                      end ? "the storage is freed with it inside"
                                                          : "the destructor does not run when a constructor throws"),
                           .cause = cause,
                           .grounds = end,
                           .grounds_note = es_intern("frees the storage"),
                           .fix = es_intern("Destroy what has been built so far in a handler or a guard, or build it "
                                            "with std::uninitialized_copy and its like, which do.")});
}

/* `delete` runs a destructor first, but a call of free() or deallocate() leaves what was built. */
void es_unwinding_note_release(es_run *run, es_state *state, const es_term *life, es_point at)
{
    if (!es_is_exact(life) || life->flags & ES_HAS_SYMBOL || life->a != es_root(life) || !at.trace)
        return;
    es_cell *cell = life->a->kind == ES_FRESH ? es_state_find(state, life->a) : NULL;
    const es_write *earlier = es_state_history(state, life);

    if (can_prove_defect(state) && es_is_constant(es_peek(state, life), ES_LIFE_ENDED))
        report_repeat(run, state, name_of(run, state, life->a), "released",
                      cell      ? cell->origin
                      : earlier ? earlier->trace
                                : NULL,
                      at);
    else if (can_prove_defect(state) && cell && !cell->is_exposed && es_block_mark(cell, ES_SLOT_BUILT) &&
             es_ends_in_release(run->analysis, at.trace))
        note_occupied(run, state, cell->root, name_of(run, state, cell->root), at.trace);
    if (cell && cell->origin)
        cell->origin = at.trace;
}

void es_unwinding_note_destruction(es_run *run, es_state *state, const es_term *object, es_point at)
{
    if (!can_prove_defect(state) || !es_is_exact(object) || object->flags & ES_HAS_SYMBOL)
        return;
    for (const es_term *outer = object; outer->kind != ES_POINTEE; outer = outer->a) {
        const es_write *earlier = es_state_history(state, es_object_life(outer));

        if (es_is_constant(es_peek(state, es_object_life(outer)), ES_LIFE_ENDED) && !(earlier && earlier->stale)) {
            report_repeat(run, state, name_of(run, state, object), "destroyed", earlier ? earlier->trace : NULL, at);
            return;
        }
        if (outer->kind != ES_PART)
            return;
    }
}

void es_unwinding_note_abandoned(es_run *run, es_state *state, const es_term *root)
{
    if (can_prove_defect(state) && run->function->kind == ES_FUNCTION_CONSTRUCTOR)
        note_occupied(run, state, root, es_intern("the object's own storage"), NULL);
}
