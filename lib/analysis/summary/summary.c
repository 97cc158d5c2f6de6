/* From the states in which a function ends to outcomes that are small enough to apply at every call. */
#include "analysis/summary/summary.h"

#include "analysis/state/alias.h"
#include "analysis/state/coarsen.h"
#include "analysis/state/garbage.h"
#include "analysis/state/lifetime.h"
#include "analysis/state/merge.h"
#include "base/limits.h"

static const es_term *without_locals(es_rewriter *self, const es_term *term)
{
    (void)self;
    return term->kind == ES_ADDRESS && es_root(term->a)->kind == ES_LOCAL ? es_any() : NULL;
}

static void drop_locals(es_arena *scratch, es_state *state)
{
    es_rewriter rewriter = {.replace = without_locals, .mask = ES_HAS_LOCAL};

    /* Leaks have been judged by now, and the caller cannot reach the leaked objects. */
    ES_KEEP_IF(cell, &state->cells, cell->root->kind != ES_LOCAL && !cell->is_lost);
    es_state_rewrite(scratch, state, &rewriter, &rewriter);
}

/* Marks the new objects that a caller must not be blamed for leaking: those that it only may have received,
 * and those inside another new object, whose leak is reported instead. */
static void spare_uncertain_fresh(es_state *state)
{
    ES_EACH(cell, &state->cells) {
        if (cell->root->kind == ES_FRESH)
            es_let_fresh_escape(state, cell->value);
        else if (state->may_be_infeasible || state->has_lost_flags)
            es_doubt_held(state, cell->value);
        else
            es_doubt_inexact(state, cell->value);
    }
}

static bool is_container_term(const es_term *value)
{
    return value->kind == ES_STORE || value->kind == ES_PUSHED || value->kind == ES_APPENDED ||
           value->kind == ES_POPPED || value->kind == ES_INSERTED || value->kind == ES_ERASED ||
           value->kind == ES_SIZE || value->kind == ES_HAS;
}

static bool holds_exactly(const es_term *value, const es_term *wanted)
{
    if (!value || value == wanted ||
        (value->kind == ES_INITIAL && wanted->kind == ES_INITIAL && es_is_within(wanted->a, value->a)))
        return value != NULL;
    if (!is_container_term(value))
        return false;
    return holds_exactly(value->c, wanted) || (is_container_term(value->a) && holds_exactly(value->a, wanted));
}

static bool is_passed_on(const es_state *state, const es_term *value)
{
    ES_EACH(cell, &state->cells)
        if (cell->value->kind != ES_INITIAL && holds_exactly(cell->value, value))
            return true;
    return holds_exactly(state->value, value);
}

static es_outcome outcome_of(es_arena *arena, es_arena *scratch, const es_state *state)
{
    es_outcome outcome = {.state = es_state_lasting_copy(arena, state)};
    es_changes changes = es_state_effects(scratch, state);

    ES_RESERVE(arena, &outcome.effects, changes.count);
    ES_EACH(change, &changes) {
        const es_write *write = es_state_explain(state, change->place);
        es_write history = {0};

        if (write && write->place == change->place)
            history = *write;
        else if (write)
            history = (es_write){
                .trace = write->trace, .stale = write->stale, .is_guessed = write->is_guessed, .is_raw = write->is_raw};
        ES_PUSH(arena, &outcome.effects,
                (es_effect_on){*change, history, !is_passed_on(state, es_initial(change->place))});
    }
    return outcome;
}

void es_outcomes_make(es_arena *arena, es_arena *scratch, const es_states *states, es_disjunct_limits limits,
                      es_outcomes *out)
{
    es_states few = {0};

    ES_EACH(each, states) {
        es_state *state = *each;

        es_state_leave(scratch, state);
        drop_locals(scratch, state);
        es_state_collect_garbage(state, NULL, 0);
        es_states_add(scratch, &few, state, limits);
    }
    ES_RESERVE(arena, out, few.count);
    ES_EACH(state, &few) {
        es_coarsen_outcome(scratch, *state);
        spare_uncertain_fresh(*state);
        es_state_collect_garbage(*state, NULL, 0);
        drop_locals(scratch, *state);
        es_state_trim(*state);
        ES_PUSH(arena, out, outcome_of(arena, scratch, *state));
    }
}

static bool outcomes_equal(const es_outcomes *a, const es_outcomes *b)
{
    for (uint32_t i = 0; i < a->count && i < b->count; i++)
        if (!es_state_equal(a->items[i].state, b->items[i].state))
            return false;
    return a->count == b->count;
}

bool es_summary_equal(const es_summary *a, const es_summary *b)
{
    for (uint32_t i = 0; i < a->requests.count && i < b->requests.count; i++)
        if (a->requests.items[i] != b->requests.items[i])
            return false;
    return a->requests.count == b->requests.count && a->count == b->count &&
           es_assumptions_equal(&a->assumptions, &b->assumptions) && outcomes_equal(&a->returns, &b->returns) &&
           outcomes_equal(&a->throws, &b->throws);
}

/* Each round of a recursion over a linked structure finds longer access paths, so later rounds are coarsened more. */
static void coarsen(es_arena *scratch, es_state *state, uint32_t round)
{
    if (round >= ES_PRECISE_CYCLE_ROUNDS)
        es_coarsen_effects(scratch, state,
                           round >= 2 * ES_PRECISE_CYCLE_ROUNDS ? ES_COARSEN_POINTEES : ES_COARSEN_DEEP);
    if (round >= 2 * ES_PRECISE_CYCLE_ROUNDS)
        state->constraints.count = 0;
    es_state_trim(state);
}

static bool widen(es_arena *arena, const es_outcomes *previous, es_outcomes *next, uint32_t round)
{
    es_arena scratch = {0};
    es_states seen = {0};
    bool has_grown = false;

    ES_EACH(outcome, previous) {
        es_state *state = es_state_copy(&scratch, outcome->state);

        coarsen(&scratch, state, round);
        es_state_update_key(&scratch, state);
        if (round >= 2 * ES_PRECISE_CYCLE_ROUNDS)
            es_states_add(&scratch, &seen, state, (es_disjunct_limits){ES_DISJUNCTS_LATE_CYCLE});
        else
            ES_PUSH(&scratch, &seen, state);
    }
    ES_EACH(outcome, next) {
        es_state *state = es_state_copy(&scratch, outcome->state);

        /* Each level of the recursion would name its objects anew, so they are merged into one. */
        es_coarsen_fresh(&scratch, state, true);
        es_state_end_iteration(&scratch, state, 0);
        coarsen(&scratch, state, round);
        es_state_collect_garbage(state, NULL, 0);
        has_grown |= es_states_widen(&scratch, &seen, state, NULL, round >= 2 * ES_PRECISE_CYCLE_ROUNDS) != NULL;
    }
    *next = (es_outcomes){0};
    if (!has_grown)
        *next = *previous;
    else
        ES_RESERVE(arena, next, seen.count);
    for (uint32_t i = 0; has_grown && i < seen.count; i++)
        ES_PUSH(arena, next, outcome_of(arena, &scratch, seen.items[i]));
    es_arena_free(&scratch);
    return has_grown;
}

bool es_summary_widen(es_arena *arena, const es_summary *previous, es_summary *next, uint32_t round)
{
    bool has_grown = widen(arena, &previous->returns, &next->returns, round);

    has_grown |= widen(arena, &previous->throws, &next->throws, round);
    ES_EACH(assumption, &previous->assumptions)
        es_assumptions_add(arena, &next->assumptions, *assumption);
    return has_grown || (next->assumptions.count && !previous->assumptions.count);
}
