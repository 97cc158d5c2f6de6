/* Applies a callee's summary. Each outcome is rewritten in terms of the caller's state before the call, and takes
 * effect if its path condition can hold. */
#include "analysis/exec/call.h"
#include "analysis/exec/invariant.h"
#include "analysis/exec/object_class.h"
#include "analysis/exec/placement.h"
#include "analysis/exec/reserving.h"
#include "analysis/exec/transfer.h"
#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "analysis/state/lifetime.h"
#include "analysis/summary/saturate.h"
#include "base/limits.h"

enum { LATEST_CALLEES = 256 };

typedef struct substitution {
    es_rewriter rewriter;
    const es_run *run;
    const es_state *state;
    const es_invocation *call;
} substitution;

/* `place` is where the caller has the value; NULL for an argument. */
static const es_term *entry_value(substitution *self, const es_term *term, const es_term *value, const es_term *place)
{
    const es_state *state = self->state;

    if (es_is_exact(term) && (value->kind == ES_POINTS_TO || value->kind == ES_ANY || value->kind == ES_INITIAL))
        value = es_name_value(value, es_id_within(self->call->at.id, term->hash),
                              term->flags &
                                  (value->kind == ES_INITIAL || term->flags & ES_BOOLEAN ? ~0U : ~(unsigned)ES_PLAIN));
    if (!es_is_exact(term) && es_is_exact(value) && value->kind != ES_STORE)
        value = es_points_to(value);
    if (!(term->flags & ES_NONNEGATIVE) || value->kind != ES_SUM)
        return value;
    /* The callee assumed that an unsigned value had not wrapped around. */
    const es_type *type =
        place ? es_declared_type(self->run, place) : es_argument_type(self->run, self->call, (uint32_t)term->n);
    value = es_as_unsigned(&state->constraints, value);
    return type && type->bits ? es_wrapped(&state->constraints, value, type->bits) : value;
}

static const es_term *substitute(es_rewriter *rewriter, const es_term *term)
{
    substitution *self = (substitution *)rewriter;
    const es_invocation *call = self->call;

    switch (term->kind) {
    case ES_ARGUMENT: {
        const es_term *value = term->n == ES_RESULT_ARGUMENT ? call->into : call->arguments[term->n];

        return entry_value(self, term, value ? value : es_any(), NULL);
    }
    case ES_INITIAL: {
        const es_term *place = es_rewrite(rewriter, term->a);
        const es_term *value = self->run->follows_ranges ? es_transfer_read(self->run, self->state, place, NULL)
                                                         : es_read(self->state, place, NULL);

        return entry_value(self, term, value, place);
    }
    case ES_SYMBOL:
        return es_symbol_of(es_id_within(call->at.id, (uint64_t)term->n), es_rewrite(rewriter, term->a),
                            term->flags & ~(unsigned)ES_INHERITED);
    case ES_MAYBE_CLOBBERED:
        return term->n ? es_maybe_clobbered(es_id_within(call->at.id, (uint64_t)term->n), es_rewrite(rewriter, term->a))
                       : NULL;
    case ES_ITERATIONS:
        return es_symbol_of(es_id_within(call->at.id, term->hash), es_any(), ES_NONNEGATIVE);
    case ES_FRESH: {
        int64_t id = es_id_within(call->at.id, (uint64_t)term->n);

        return term->op ? es_old_fresh(id) : es_leaf(ES_FRESH, id);
    }
    case ES_UNCAUGHT:
        return es_uncaught(self->state);
    case ES_REACH:
        return es_state_reach(self->state, es_rewrite(rewriter, term->a));
    case ES_HAS:
        if (term->a->kind == ES_CURRENT)
            return self->state->handler ? es_any() : term;
        return NULL;
    default:
        return NULL;
    }
}

static substitution substitution_for(const es_run *run, const es_state *state, const es_invocation *call)
{
    return (substitution){
        {.replace = substitute,
         .mask = ES_HAS_ENTRY | ES_HAS_SYMBOL | ES_HAS_FRESH | ES_HAS_ITERATIONS | ES_HAS_MAYBE_CLOBBERED,
         .constraints = &state->constraints},
        run,
        state,
        call};
}

/* The summary for the callables and dynamic types that this call passes. */
static const es_summary *summary_for_call(es_run *run, const es_state *state, const es_function *body,
                                          const es_invocation *call)
{
    const es_summary *summary = run->analysis->engine->summary_for(run->analysis, body, NULL);
    substitution terms = substitution_for(run, state, call);
    es_calling_context calling_context = {0};

    for (uint32_t round = 0; round < ES_MOST_CONTEXT_ROUNDS; round++) {
        uint32_t known = calling_context.count;

        ES_EACH(request, &summary->requests) {
            const es_term *value = es_answer_request(run, body, *request, &terms.rewriter);

            ES_EACH(entry, &calling_context)
                value = entry->request == *request ? NULL : value;
            if (value)
                ES_PUSH(run->arena, &calling_context, (es_context_entry){*request, value});
        }
        if (calling_context.count == known)
            break;
        summary = run->analysis->engine->summary_for(run->analysis, body, &calling_context);
    }
    if (!run->follows_ranges || run->is_in_element || run->depth || !es_is_worth_ranges(summary))
        return summary;
    ES_PUSH(run->arena, &calling_context, es_ranges_request());
    const es_summary *ranged = run->analysis->engine->summary_for(run->analysis, body, &calling_context);

    return es_may_hide_own_block(ranged, call) ? summary : ranged;
}

/* The exceptions being handled here that satisfy the outcome's constraints on the current exception. */
static es_thrown_list fitting_current(es_run *run, const es_state *state, const es_state *outcome)
{
    es_thrown_list fitting = {0};

    ES_EACH(thrown, &state->handler->thrown) {
        bool fits = true;

        ES_EACH(constraint, &outcome->constraints)
            if (constraint->term->kind == ES_HAS && constraint->term->a->kind == ES_CURRENT)
                fits &= es_handler_takes(run->analysis, constraint->term->b->name, thrown) !=
                        (constraint->range.low > 0 ? ES_NEVER : ES_ALWAYS);
        if (fits)
            es_thrown_add(run->arena, &fitting, *thrown);
    }
    return fitting;
}

static bool may_depend_on_alias(const es_write *write)
{
    return write->stale || write->is_crossed;
}

/* Whether the callee has written, under one name, to something that it can also read as a global or through another of
 * its arguments. Its summary takes them for different objects. */
static bool writes_to_alias(const es_run *run, const es_state *outcome, substitution *terms)
{
    const es_invocation *call = terms->call;
    bool has_crossed = es_state_has_crossed_write(outcome);

    ES_EACH(write, &outcome->writes) {
        if (!es_is_exact(write->place) || !(has_crossed || may_depend_on_alias(write)))
            continue;
        const es_term *root = es_root(write->place);
        const es_term *place = es_rewrite(&terms->rewriter, write->place);

        if (root->kind != ES_GLOBAL && es_root(place)->kind == ES_GLOBAL && !outcome->clobber)
            return true;
        for (uint32_t i = call->callee->kind != ES_FUNCTION_FREE; i < call->count; i++) {
            const es_type *type = es_argument_type(run, call, i);
            bool is_through_it = root->kind == ES_POINTEE && root->a->kind == ES_ARGUMENT && root->a->n == i;

            if (!is_through_it && type && (es_is_reference(type) || type->kind == ES_TYPE_POINTER) &&
                es_is_exact(call->arguments[i]) && es_is_within(place, es_deref(call->arguments[i])))
                return true;
        }
    }
    return false;
}

static void take_effect(es_run *run, es_state *next, const es_effect_on *effect, substitution *terms, es_terms *written)
{
    const es_write *history = &effect->history;
    const es_term *place = es_rewrite(&terms->rewriter, effect->change.place);
    const es_term *value = es_rewrite(&terms->rewriter, effect->change.value);
    es_storing how = {.at = {es_trace_through(run, terms->call->at, history->trace), terms->call->at.id},
                      .type = history->type,
                      .is_weak = !es_is_exact(effect->change.place),
                      .is_guessed = history->is_guessed,
                      .is_stale = history->stale != 0,
                      .is_raw = history->is_raw,
                      .is_crossed = history->is_crossed && effect->change.value->kind == ES_SUM,
                      .is_inside_owner = !history->is_guessed && es_root(effect->change.place)->hops > 0,
                      .is_by_callee = true};

    /* The callee assumed that two of its arguments were different objects. */
    ES_EACH(earlier, written)
        if (*earlier == place && es_is_exact(place) && value != es_peek(next, place))
            value = es_points_to_either(value, es_peek(next, place));
    ES_PUSH(run->arena, written, place);
    /* If the callee overwrites the last pointer to a block, that leak is the callee's and not this function's. */
    if (effect->drops && !(place->flags & ES_PLAIN) && es_peek(next, place)->flags & ES_HAS_FRESH)
        es_let_fresh_escape(next, es_peek(next, place));
    if (es_is_block_life(place) && es_is_constant(value, ES_LIFE_ENDED) && !how.is_weak &&
        es_root(effect->change.place) == effect->change.place->a && effect->change.place->a->kind == ES_POINTEE) {
        es_release(run, next, es_rewrite(&terms->rewriter, effect->change.place->a->a), how.at);
        return;
    }
    if (es_ends_in(place, ES_SLOT_BUILT))
        es_placement_note_site(run, place, how.at.trace);
    es_cell *stored =
        value->kind == ES_ADDRESS && es_is_observable(place) ? es_state_find(next, es_root(value->a)) : NULL;
    if (stored)
        stored->is_published = true;
    if (history->is_raised && history->undo && es_is_exact(place) && place->flags & ES_BOOLEAN) {
        es_store(run, next, place, es_constant(1), how);
        value = es_constant(0);
    }
    if (history->is_raised && es_is_exact(place) && es_is_object_life(place))
        es_store(run, next, place, es_constant(ES_LIFE_HELD), how);
    es_store(run, next, place, value, how);
}

/* An es_application, and what its callbacks need. */
typedef struct application {
    es_application base;
    es_run *run;
    const es_outcome *outcome;
    substitution *terms;
} application;

static const es_trace *trace_through(es_application *call, const es_trace *inner)
{
    application *self = (application *)call;

    return es_trace_through(self->run, self->terms->call->at, inner);
}

static void replay_writes(es_application *call, es_state *next)
{
    application *self = (application *)call;
    es_terms written = {0};
    uint32_t windows = self->run->windows.count;

    ES_EACH(effect, &self->outcome->effects) {
        if (self->run->follows_ranges)
            es_transfer_open_callee_window(self->run, self->outcome->state, effect->change.place, call->terms);
        take_effect(self->run, next, effect, self->terms, &written);
        self->run->windows.count = windows;
    }
    if (self->run->follows_ranges)
        es_transfer_apply(call, next);
    if (!writes_to_alias(self->run, self->outcome->state, self->terms))
        return;
    /* What it wrote may have come from a changed value, and so may what it seemed to restore. */
    ES_EACH(write, &self->outcome->state->writes) {
        if (!may_depend_on_alias(write))
            continue;
        const es_term *place = es_rewrite(&self->terms->rewriter, write->place);

        if (place->kind != ES_PART || !es_is_ghost(place->b))
            es_havoc(self->run, next, place, es_any(),
                     (es_storing){.at = {trace_through(call, write->trace), self->terms->call->at.id},
                                  .type = write->type,
                                  .is_guessed = write->is_guessed,
                                  .is_by_callee = true});
    }
}

static void restore_invariant(es_application *call, es_state *next, uint32_t invariant)
{
    application *self = (application *)call;

    es_invariant_restore(self->run, next, invariant, self->terms->call->at);
}

static bool has_coarse_effect(const es_outcome *outcome)
{
    ES_EACH(effect, &outcome->effects) {
        const es_term *root = es_root(effect->change.place);

        if (root->kind == ES_POINTEE && !es_is_exact(root) &&
            (root->a->kind == ES_REACH || root->a->kind == ES_UNKNOWN_POINTER))
            return true;
    }
    return false;
}

/* NULL when the outcome cannot happen here. */
static es_state *take_outcome(es_run *run, const es_summary *summary, const es_outcome *outcome, substitution *terms)
{
    const es_state *state = terms->state;
    es_thrown_list handled = state->handler ? fitting_current(run, state, outcome->state) : (es_thrown_list){0};
    application call = {{run->arena, state, outcome->state, &terms->rewriter, terms->call->at.id, handled,
                         trace_through, replay_writes, restore_invariant},
                        run,
                        outcome,
                        terms};
    es_state *next = !state->handler || handled.count ? es_state_apply(&call.base) : NULL;

    if (next)
        run->work += 1 + outcome->state->constraints.count;
    if (next && summary->destroys_in_place && has_coarse_effect(outcome))
        es_placement_forget_counts(run, next);
    return next;
}

static void note_callee(es_run *run, const es_function *body, const es_summary *summary, es_point at)
{
    run->summary->builds_in_place |= summary->builds_in_place;
    ES_EACH(assumption, &summary->assumptions) {
        es_assumption mine = *assumption;

        if (body->is_noexcept && !es_only_hides_paths(assumption))
            continue;
        mine.trace = es_trace_through(run, at, assumption->trace);
        es_run_assume(run, mine);
    }
    /* The destructor of a template guard is not reported on its own, so its caller gets the notice. */
    ES_EACH(notice, &summary->notices)
        if (notice->kind == ES_NOTICE_STOPPED && notice->subject && body->kind == ES_FUNCTION_DESTRUCTOR)
            es_run_notice(run, (es_notice){.kind = ES_NOTICE_UNWINDING,
                                           .trace = at.trace,
                                           .subject = body->name,
                                           .thrown = {notice->thrown.cause, notice->thrown.name, notice->thrown.type,
                                                      es_trace_through(run, at, notice->thrown.trace)}});
    /* A duplicate does no harm, so only the latest callees are searched. */
    for (uint32_t i = run->summary->callees.count, looked = 0; i > 0 && looked < LATEST_CALLEES; i--, looked++)
        if (run->summary->callees.items[i - 1] == body)
            return;
    ES_PUSH(run->analysis->summaries, &run->summary->callees, body);
}

static bool is_ruled_out_by_constants(const es_outcome *outcome, substitution *terms)
{
    ES_EACH(constraint, &outcome->state->constraints) {
        const es_term *term = es_difference(es_rewrite(&terms->rewriter, constraint->term), es_constant(0));

        if (term->kind == ES_CONSTANT && !es_assume_range(NULL, &(es_path_condition){0}, term, constraint->range))
            return true;
    }
    return false;
}

static bool differ_in_result(const es_outcome *a, const es_outcome *b)
{
    return a->state->value && b->state->value && es_is_not_zero(NULL, es_subtract(a->state->value, b->state->value));
}

/* The caller's new blocks that one returning outcome frees. */
static const es_term *freed_by(const es_outcome *outcome, substitution *terms)
{
    const es_term *blocks = es_any();

    ES_EACH(effect, &outcome->effects) {
        const es_term *block = es_root(effect->change.place);

        if (block->kind != ES_POINTEE || !(es_is_block_life(effect->change.place) || block->a->kind == ES_REACH))
            continue;
        const es_term *pointer = es_rewrite(&terms->rewriter, block->a);
        if (pointer->flags & ES_HAS_FRESH)
            blocks = es_points_to_either(blocks, pointer);
    }
    return blocks == es_any() || is_ruled_out_by_constants(outcome, terms) ? es_any() : blocks;
}

/* Passes the ownership of blocks to the callee on the outcome `taken`. A block that it frees on one returning path
 * counts as passed on all, since it may be freed elsewhere, as by an arena, unless the result tells the caller which
 * path it was. `freed` has the blocks of each returning outcome. */
static void hand_over(es_run *run, es_state *next, const es_summary *summary, const es_outcome *taken,
                      const es_terms *freed)
{
    for (uint32_t i = 0; i < freed->count; i++) {
        if (freed->items[i] == es_any() || differ_in_result(&summary->returns.items[i], taken))
            continue;
        es_doubt_held(next, freed->items[i]);
        ES_EACH_FRESH(cell, next, freed->items[i])
            ES_PUSH(run->arena, &run->freed, cell->root);
    }
}

void es_apply(es_run *run, es_state *state, const es_function *body, const es_invocation *call, es_exits *out)
{
    const es_summary *summary = summary_for_call(run, state, body, call);
    if (es_run_limits(run).shape == 1)
        summary = es_summary_condensed(run->analysis, body, summary);
    substitution terms = substitution_for(run, state, call);
    es_terms freed = {0};
    bool has_outcome = false;
    bool is_trusted = es_is_trusted_reserve(run, body, summary, call);

    note_callee(run, body, summary, call->at);
    if (summary->destroys_in_place)
        es_placement_note_destroying(run, state);
    for (uint32_t i = 0; summary->returns.count > 1 && i < summary->returns.count; i++)
        ES_PUSH(run->arena, &freed, freed_by(&summary->returns.items[i], &terms));
    ES_EACH(outcome, &summary->returns) {
        es_state *next = take_outcome(run, summary, outcome, &terms);

        if (!next)
            continue;
        has_outcome = true;
        hand_over(run, next, summary, outcome, &freed);
        if (is_trusted)
            next = es_trust_reserve(run, state, next, call);
        es_states_add(run->arena, &out->returned, next, es_run_limits(run));
    }
    ES_EACH(outcome, &summary->throws) {
        es_state *next = take_outcome(run, summary, outcome, &terms);

        has_outcome |= next != NULL;
        if (next && is_trusted && es_is_trusted_outcome(run, outcome->state))
            next = es_trust_reserve(run, state, next, call);
        if (next && next->may_be_infeasible)
            es_thrown_doubt(run->arena, &next->thrown);
        if (next)
            es_states_add(run->arena, &out->thrown, next, es_run_limits(run));
    }
    /* The outcomes cover all that the callee does, short of ending the process or running forever. */
    if (!has_outcome)
        es_run_end_path(run, summary->returns.count ? ES_CONTRADICTED : ES_TERMINATED);
}

const es_term *es_term_at_call(es_run *run, const es_state *state, const es_invocation *call, const es_term *term)
{
    substitution terms = substitution_for(run, state, call);

    return es_difference(es_rewrite(&terms.rewriter, term), es_constant(0));
}
