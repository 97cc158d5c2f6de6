/* Finds what each throwing path leaves changed or broken, and turns the final states into a summary's outcomes. */
#include "analysis/verdict/verdict.h"

#include "analysis/exec/invariant.h"
#include "analysis/exec/owner.h"
#include "analysis/exec/transfer.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/verdict/capacity.h"
#include "analysis/verdict/witness.h"
#include "base/limits.h"

/* The places whose changes a caller cannot observe: by-value parameters, and what their destructors will change. */
static es_terms disposable_places(es_run *run)
{
    const es_function *function = run->function;
    es_summary *summary = run->summary;
    es_summary unseen = {0};
    es_terms places = {0};

    run->summary = &unseen;
    for (uint32_t i = 0; i < function->parameters.count; i++) {
        const es_type *type = es_type_of(run->analysis, function->parameters.items[i].type);
        es_point at = {es_trace_make(run->analysis, function, function->blocks.items[0].exit.site, NULL), 1};
        es_exits exits = {0};

        if (!type || !type->destructor || es_type_traits(run->analysis, type)->is_modelled)
            continue;
        es_destroy(run, ES_NEW(run->arena, es_state), es_argument(run->analysis, function, (int)i), type, false, at,
                   &exits);
        ES_EACH(state, &exits.returned) {
            es_changes changes = {0};

            ES_EACH(cell, &(*state)->cells)
                if (cell->root->kind == ES_POINTEE)
                    es_cell_changes(run->arena, cell, &changes);
            ES_EACH(change, &changes) {
                const es_write *write = es_state_explain(*state, change->place);

                if (write && !write->is_guessed &&
                    (write->is_relative || es_is_block_life(change->place) || es_is_freed(*state, change->place)))
                    ES_PUSH(run->arena, &places, change->place);
            }
        }
    }
    run->summary = summary;
    return places;
}

typedef struct judge {
    es_run *run;
    es_verdict *verdict;
    const es_states *returns;
    es_terms disposable;
    bool knows_disposable;
    bool has_changes;     /* some throw leaves a change, if only to storage that is assumed to be spare */
    bool is_all_capacity; /* as far as can be told without following ranges */
    bool can_check_first; /* every throw that leaves a change could have come before it */
} judge;

static bool is_disposable(judge *j, const es_term *place)
{
    if (es_root(place)->kind != ES_POINTEE || !place->hops)
        return false;
    if (!j->knows_disposable)
        j->disposable = disposable_places(j->run);
    j->knows_disposable = true;
    ES_EACH(known, &j->disposable)
        if (*known == place)
            return true;
    return false;
}

/* Whether an object of `type` is, has or points to a memory resource of one of the program's own classes. */
static bool shows_resource(es_analysis *analysis, const es_type *type, uint32_t pointers_left)
{
    if (!type || type->kind != ES_TYPE_CLASS)
        return type && pointers_left && shows_resource(analysis, es_type_of(analysis, type->target), pointers_left - 1);
    ES_EACH(base, &type->bases) {
        const es_type *above = es_type_of(analysis, base->type);

        if (es_class_is(analysis, above, ES_CLASS_RESOURCE) || shows_resource(analysis, above, pointers_left))
            return true;
    }
    ES_EACH(field, &type->fields)
        if (shows_resource(analysis, es_type_of(analysis, field->type), pointers_left))
            return true;
    return false;
}

static bool knows_a_resource(const es_run *run)
{
    ES_EACH(parameter, &run->function->parameters)
        if (shows_resource(run->analysis, es_type_of(run->analysis, parameter->type), 2))
            return true;
    ES_EACH(block, &run->function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            const es_global *global =
                instruction->op == ES_OP_GLOBAL
                    ? es_global_at(run->analysis, es_root(es_global_place(run->analysis, instruction->key)))
                    : NULL;

            if (global && shows_resource(run->analysis, es_type_of(run->analysis, global->type), 1))
                return true;
        }
    }
    return false;
}

/* Whether a change lies in storage that holds no more objects than it did, and in which the function has only built.
 * For objects that need no destructor, a normal return must show that something else keeps count of them. */
static bool is_in_spare_storage(const judge *j, const es_state *state, const es_term *place)
{
    const es_term *count = es_part(es_root(place), es_builtin(ES_SLOT_BUILT));
    bool has_built = false;

    ES_EACH(write, &state->writes) {
        if (es_root(write->place) != count->a || !es_is_observable(write->place))
            continue;
        if (!write->is_raw && !write->undo)
            return false;
        has_built |= write->is_raw;
    }
    if (!has_built || !es_is_zero(&state->constraints, es_subtract(es_peek(state, count), es_initial(count))))
        return false;
    ES_EACH(returned, j->returns)
        ES_EACH(write, &(*returned)->writes)
            if (es_is_observable(write->place) && !write->is_raw && !write->undo)
                return true;
    return es_state_history(state, count) != NULL;
}

static es_changes observable_changes(judge *j, const es_state *state)
{
    es_changes all = {0};
    es_changes changes = {0};

    ES_EACH(cell, &state->cells)
        if (!es_is_private_root(cell->root))
            es_cell_changes(j->run->arena, cell, &all);
    ES_EACH(change, &all)
        if ((change->place == es_resource_records() && knows_a_resource(j->run)) ||
            (es_is_observable(change->place) && !es_change_is_void(state, *change) && !is_disposable(j, change->place)))
            ES_PUSH(j->run->arena, &changes, *change);
    return changes;
}

/* `all` without the changes that an assumption excuses. */
static es_changes unexcused(judge *j, es_state *state, const es_changes *all)
{
    es_changes changes = {0};

    ES_EACH(change, all) {
        const es_write *write = es_state_history(state, change->place);

        if (es_is_observable(change->place) && is_in_spare_storage(j, state, change->place))
            es_assumptions_add(j->run->arena, &state->assumptions,
                               (es_assumption){.kind = ES_ASSUMPTION_SPARE,
                                               es_describe_place(j->run, es_root(change->place)),
                                               es_state_explain(state, change->place)->trace,
                                               NULL});
        else if (write && write->is_raised && write->undo)
            es_assumptions_add(
                j->run->arena, &state->assumptions,
                (es_assumption){
                    .kind = ES_ASSUMPTION_FLAG, es_describe_place(j->run, change->place), write->trace, NULL});
        else
            ES_PUSH(j->run->arena, &changes, *change);
    }
    return changes;
}

/* Whether the throw could be checked for before any change: its constraints concern only entry values of unchanged
 * places, and rule out a return. */
static bool could_check_first(const judge *j, const es_state *state, const es_changes *changes)
{
    es_path_condition early = {0};

    ES_EACH(thrown, &state->thrown)
        if (thrown->cause != ES_CAUSE_THROW)
            return false;
    ES_EACH(constraint, &state->constraints) {
        bool is_early = !(constraint->term->flags & (ES_INHERITED & ~(unsigned)ES_HAS_ENTRY));

        ES_EACH(change, changes)
            is_early &= !es_term_contains(constraint->term, change->place);
        if (is_early)
            ES_PUSH(j->run->arena, &early, *constraint);
    }
    ES_EACH(returned, j->returns) {
        es_state *both = es_state_copy(j->run->arena, *returned);
        bool is_possible = true;

        ES_EACH(constraint, &early)
            is_possible &= es_assume_range(j->run->arena, &both->constraints, constraint->term, constraint->range);
        if (is_possible)
            return false;
    }
    return j->returns->count > 0;
}

static void note_exposure(judge *j, const es_state *state, const es_changes *changes)
{
    es_verdict *verdict = j->verdict;
    const es_thrown *thrown = es_thrown_best(&state->thrown);

    ES_EACH(change, changes) {
        const es_write *write = es_state_explain(state, change->place);
        es_exposure exposure = {change->place, write ? *write : (es_write){.trace = thrown->trace}, *thrown};
        bool is_certain = !exposure.history.is_guessed && thrown->cause != ES_CAUSE_GUESS;
        bool is_clearer = is_certain == verdict->is_certain && verdict->exposed.place &&
                          (exposure.history.is_guessed != verdict->exposed.history.is_guessed
                               ? !exposure.history.is_guessed
                               : es_trace_site(exposure.history.trace)->at.line <
                                     es_trace_site(verdict->exposed.history.trace)->at.line);

        if (!verdict->exposed.place || is_certain > verdict->is_certain || is_clearer) {
            verdict->exposed = exposure;
            verdict->is_certain = is_certain;
        }
    }
    if (changes->count)
        j->can_check_first &= could_check_first(j, state, changes);
}

static void note_rollbacks(judge *j, es_state *state)
{
    ES_EACH(write, &state->writes) {
        if (!write->undo || !es_is_observable(write->place))
            continue;
        if (!j->verdict->rolled_back.place)
            j->verdict->rolled_back = (es_exposure){write->place, *write, *es_thrown_best(&state->thrown)};
        if (write->is_crossed)
            es_assumptions_add(
                j->run->arena, &state->assumptions,
                (es_assumption){
                    .kind = ES_ASSUMPTION_ALIAS, es_describe_place(j->run, write->place), write->undo, NULL});
    }
}

/* A thread that is lost is no leak: its destructor has ended the process. One that fails to be joined is not joinable,
 * or is the calling one. */
static void note_lost_threads(es_run *run, es_state *state)
{
    es_thrown_list causes = state->thrown.count
                                ? state->thrown
                                : (es_thrown_list){(es_thrown *)state->swallowed, state->swallowed != NULL, 0};

    ES_EACH(cell, &state->cells) {
        if (!cell->is_lost || cell->resource != es_running_thread() || cell->is_maybe_held ||
            state->may_be_infeasible || run->loops_in_handler)
            continue;
        ES_EACH(thrown, &causes)
            if (!es_ends_in_release(run->analysis, thrown->trace))
                es_run_notice(run, (es_notice){.kind = ES_NOTICE_JOINABLE,
                                               .trace = cell->origin,
                                               .subject = es_trace_site(cell->origin)->text,
                                               .thrown = *thrown});
    }
    ES_KEEP_IF(cell, &state->cells, !cell->is_lost || cell->resource != es_running_thread());
}

static void note_possible_leaks(es_run *run, es_state *state)
{
    ES_EACH(cell, &state->cells)
        if ((state->may_be_infeasible || cell->is_maybe_held) && cell->is_lost && cell->origin)
            es_assumptions_add(run->arena, &state->assumptions,
                               (es_assumption){.kind = ES_ASSUMPTION_LOST, cell->resource, cell->origin, NULL});
}

static void forget_surplus(es_run *run, es_state *state)
{
    for (uint32_t i = 0; i < state->cells.count; i++) {
        const es_term *count = es_part(state->cells.items[i].root, es_builtin(ES_SLOT_BUILT));

        if (es_is_surplus(state, es_count_since_entry(state, count)))
            es_poke(run->arena, state, count, es_any(), false);
    }
}

/* A possible leak is doubt about a Basic level only in the row that has it. */
static void pass_on_possible_leaks(es_run *run, es_state *state)
{
    es_assumptions before = state->assumptions;

    state->assumptions = (es_assumptions){0};
    ES_EACH(assumption, &before) {
        es_assumption passed = *assumption;

        passed.kind = passed.kind == ES_ASSUMPTION_LOST ? ES_ASSUMPTION_LOST_BELOW : passed.kind;
        es_assumptions_add(run->arena, &state->assumptions, passed);
    }
}

/* An exception that would leave a noexcept function ends the process. If it comes from a callable that was passed to a
 * destructor, the notice is for the code that passed it. */
static void stop_at_edge(es_run *run, es_states *thrown_states)
{
    ES_EACH(state, thrown_states) {
        ES_EACH(thrown, &(*state)->thrown) {
            const es_function *inner = thrown->trace->inner ? thrown->trace->inner->function : NULL;
            const es_type *owner = inner ? es_type_of(run->analysis, inner->owner) : NULL;
            bool is_from_callable =
                run->function->kind == ES_FUNCTION_DESTRUCTOR &&
                (run->calling_context->count || (run->function->is_instantiation && owner && owner->is_closure));

            es_run_notice(run, (es_notice){.kind = ES_NOTICE_STOPPED,
                                           .trace = thrown->trace,
                                           .subject = is_from_callable ? run->function->name : NULL,
                                           .thrown = *thrown});
        }
    }
    thrown_states->count = 0;
}

/* A destructor leaves no object whose type could matter. */
static void forget_own_type(es_run *run, const es_states *states)
{
    const es_term *type = es_part(es_deref(es_argument(run->analysis, run->function, 0)), es_builtin(ES_SLOT_TYPE));

    ES_EACH(state, states)
        es_poke(run->arena, *state, type, es_initial(type), false);
}

static void judge_throw(judge *j, es_witnessing *witnessing, es_state *state)
{
    es_run *run = j->run;
    es_changes all = observable_changes(j, state);
    es_changes rest = run->follows_ranges ? es_without_capacity(run, state, j->returns, &all) : all;
    es_changes changes = unexcused(j, state, &rest);

    note_exposure(j, state, &changes);
    note_rollbacks(j, state);
    note_possible_leaks(run, state);
    state->defects = es_find_defects(witnessing, state, &changes);
    j->has_changes |= all.count > 0;
    j->is_all_capacity = j->is_all_capacity && !run->follows_ranges && es_may_be_capacity(run, &all);
}

void es_conclude(es_run *run, es_exits *ends)
{
    es_arena *arena = run->analysis->summaries;
    es_verdict *verdict = &run->summary->verdict;
    const es_design_rule *by_design = es_rules_matching(run->analysis, run->function)->by_design;
    judge j = {
        .run = run, .verdict = verdict, .returns = &ends->returned, .is_all_capacity = true, .can_check_first = true};
    es_witnessing witnessing = {.run = run, .returns = &ends->returned};

    if (run->function->is_noexcept)
        stop_at_edge(run, &ends->thrown);
    es_owner_forget_counts(run, ends);
    ES_EACH(state, &ends->returned)
        note_lost_threads(run, *state);
    ES_EACH(state, &ends->thrown)
        note_lost_threads(run, *state);
    ES_EACH(state, &ends->returned) {
        if (!(*state)->swallowed)
            continue;
        es_changes all = observable_changes(&j, *state);
        es_changes changes = unexcused(&j, es_state_copy(run->arena, *state), &all);
        es_defects defects = es_find_defects(&witnessing, *state, &changes);

        ES_EACH(defect, &defects)
            es_defects_add(arena, &verdict->defects, *defect);
    }
    ES_EACH(each, &ends->thrown) {
        es_state *state = *each;

        judge_throw(&j, &witnessing, state);
        if (by_design && state->defects.count) {
            es_run_rule(run, (es_point){state->defects.items[0].cause, 0}, &by_design->origin, run->function->name);
            verdict->is_basic_by_design = true;
            state->defects.count = 0;
            state->may_be_infeasible = true;
        }
        ES_EACH(defect, &state->defects)
            es_defects_add(arena, &verdict->defects, *defect);
        ES_EACH(assumption, &state->assumptions)
            es_assumptions_add(arena, &verdict->assumptions, *assumption);
        ES_EACH(thrown, &state->thrown)
            es_thrown_add(arena, &verdict->thrown, *thrown);
        if (run->has_cleaned_up)
            forget_surplus(run, state);
        if (run->function->definition)
            pass_on_possible_leaks(run, state);
    }
    run->summary->work = run->work;
    run->wants_ranges = j.has_changes && j.is_all_capacity && !verdict->defects.count;
    verdict->can_check_first = verdict->exposed.place && j.can_check_first;
    es_owner_adopt(run, &ends->returned);
    ES_EACH(state, &ends->returned)
        es_invariants_return(run, *state);
    if (run->function->kind == ES_FUNCTION_DESTRUCTOR)
        forget_own_type(run, &ends->returned);
    /* Every caller pays for each outcome, and few rely on the details of a long function. */
    es_disjunct_limits limits = run->work < ES_SHORT_BODY_WORK ? (es_disjunct_limits){ES_DISJUNCTS_SHORT_SUMMARY}
                                                               : (es_disjunct_limits){ES_DISJUNCTS_LONG_SUMMARY};
    if (run->follows_ranges && es_asks_for_ranges(run->calling_context))
        limits = (es_disjunct_limits){ES_DISJUNCTS_RANGES};
    es_outcomes_make(arena, run->arena, &ends->returned, limits, &run->summary->returns);
    es_outcomes_make(arena, run->arena, &ends->thrown, limits, &run->summary->throws);
}
