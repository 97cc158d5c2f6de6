/* From the states in which a function ends to outcomes that are small enough to apply at every call. */
#include "analysis/summary/summary.h"

#include "analysis/state/alias.h"
#include "analysis/state/coarsen.h"
#include "analysis/state/garbage.h"
#include "analysis/state/merge.h"
#include "analysis/state/partition.h"

enum { PRECISE_ROUNDS = 2, MOST_CONSTRAINTS = 6 };

static const es_term *without_locals(es_rewriter *self, const es_term *term)
{
    (void)self;
    return term->kind == ES_ADDRESS && es_root(term->a)->kind == ES_LOCAL ? es_any() : NULL;
}

static void drop_locals(es_arena *scratch, es_state *state)
{
    es_rewriter rewriter = {.replace = without_locals, .mask = ES_HAS_LOCAL};
    uint32_t count = 0;

    /* What only a dead local points to has been judged; to the caller it is out of sight. */
    ES_EACH(cell, &state->cells)
        if (cell->root->kind != ES_LOCAL && !cell->is_lost)
            state->cells.items[count++] = *cell;
    state->cells.count = count;
    es_state_rewrite(scratch, state, &rewriter, &rewriter);
}

static void keep_mixed(es_state *state, const es_term *value)
{
    if (!value || !(value->flags & ES_HAS_FRESH) || value->kind == ES_ADDRESS)
        return;
    if (value->kind == ES_POINTS_TO) {
        es_let_fresh_escape(state, value);
        return;
    }
    keep_mixed(state, value->a);
    keep_mixed(state, value->c);
}

/* A caller cannot be shown to lose what it only may have got, and loses a nest of objects by the outermost. */
static void keep_uncertain_fresh(es_state *state)
{
    ES_EACH(cell, &state->cells) {
        if (state->may_be_infeasible || state->has_lost_flags || cell->root->kind == ES_FRESH)
            es_let_fresh_escape(state, cell->value);
        else
            keep_mixed(state, cell->value);
    }
}

static void prune_history(es_state *state)
{
    uint32_t count = 0;

    ES_EACH(write, &state->writes)
        if (es_state_find(state, es_root(write->place)))
            state->writes.items[count++] = *write;
    state->writes.count = count;
    if (state->constraints.count > MOST_CONSTRAINTS) {
        /* The first conditions select the path through the function, and the last ones the way out of it. */
        memmove(state->constraints.items + MOST_CONSTRAINTS / 2,
                state->constraints.items + state->constraints.count - MOST_CONSTRAINTS / 2,
                MOST_CONSTRAINTS / 2 * sizeof *state->constraints.items);
        state->constraints.count = MOST_CONSTRAINTS;
    }
}

static void settle_marks(es_arena *scratch, es_state *state)
{
    es_numbers settled = {0};

    ES_EACH(invariant, &state->settled) {
        bool is_pending = false;

        ES_EACH(mark, &state->marks)
            is_pending |= mark->membership.invariant == *invariant;
        if (!is_pending)
            ES_PUSH(scratch, &settled, *invariant);
    }
    state->settled = settled;
    state->marks.count = 0;
}

#define KEEP_ITEMS(arena, array)      \
    do {                              \
        ES_MOVE_ITEMS(arena, array);  \
        ES_SHARE_ITEMS(arena, array); \
    } while (0)

/* Many functions end in the same state, or in states with equal parts. */
static es_state *lasting_copy(es_arena *arena, const es_state *state)
{
    es_state copy = *state;

    KEEP_ITEMS(arena, &copy.cells);
    KEEP_ITEMS(arena, &copy.registers);
    KEEP_ITEMS(arena, &copy.writes);
    KEEP_ITEMS(arena, &copy.marks);
    KEEP_ITEMS(arena, &copy.constraints);
    KEEP_ITEMS(arena, &copy.thrown);
    KEEP_ITEMS(arena, &copy.assumptions);
    KEEP_ITEMS(arena, &copy.defects);
    KEEP_ITEMS(arena, &copy.settled);
    return es_arena_share(arena, es_arena_copy(arena, &copy, sizeof copy), sizeof copy);
}

static bool holds_exactly(const es_term *value, const es_term *wanted)
{
    if (!value || value == wanted ||
        (value->kind == ES_INITIAL && wanted->kind == ES_INITIAL && es_is_within(wanted->a, value->a)))
        return value != NULL;
    if (value->kind < ES_STORE)
        return false;
    return holds_exactly(value->c, wanted) || (value->a->kind >= ES_STORE && holds_exactly(value->a, wanted));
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
    es_outcome outcome = {.state = lasting_copy(arena, state)};
    es_changes changes = {0};

    ES_EACH(cell, &state->cells)
        if (!es_is_private_root(cell->root))
            es_cell_changes(scratch, cell, &changes);
    outcome.effects.items = changes.count ? ES_NEW_ARRAY(arena, es_effect_on, changes.count) : NULL;
    /* Blocks are freed last, when their counts have come down. */
    for (int frees = 0; frees < 2; frees++) {
        ES_EACH(change, &changes) {
            const es_write *write = es_state_explain(state, change->place);
            es_write history = {0};

            if (write && write->place == change->place)
                history = *write;
            else if (write)
                history = (es_write){.trace = write->trace, .stale = write->stale, .is_guessed = write->is_guessed};
            if (es_ends_in(change->place, ES_SLOT_LIFE) == frees)
                outcome.effects.items[outcome.effects.count++] =
                    (es_effect_on){*change, history, !is_passed_on(state, es_initial(change->place))};
        }
    }
    return outcome;
}

void es_outcomes_make(es_arena *arena, es_arena *scratch, const es_states *states, es_disjunct_limits limits,
                      es_outcomes *out)
{
    es_states few = {0};

    ES_EACH(each, states) {
        es_state *state = *each;

        state->handler = NULL;
        state->swallowed = NULL;
        if (!state->thrown.count)
            state->defects.count = 0;
        settle_marks(scratch, state);
        drop_locals(scratch, state);
        es_state_collect_garbage(state, NULL, 0);
        es_states_add(scratch, &few, state, limits);
    }
    ES_RESERVE(arena, out, few.count);
    ES_EACH(state, &few) {
        es_coarsen_outcome(scratch, *state);
        keep_uncertain_fresh(*state);
        es_state_collect_garbage(*state, NULL, 0);
        drop_locals(scratch, *state);
        prune_history(*state);
        ES_PUSH(arena, out, outcome_of(arena, scratch, *state));
    }
}

static uint64_t digest_of(const es_outcomes *outcomes)
{
    uint64_t digest = 0;

    ES_EACH(outcome, outcomes) {
        es_state state = *outcome->state;

        state.partition_key = (es_partition_key){.fate = state.defects.count + 64U * state.settled.count,
                                                 .detail = state.value ? state.value->hash : 0};
        ES_EACH(cell, &state.cells)
            state.partition_key.detail += es_stir(cell->root->hash, cell->value->hash);
        digest = es_stir(digest + 1, es_state_digest(&state));
    }
    return digest;
}

uint64_t es_summary_digest(const es_summary *summary)
{
    return es_stir(es_stir(digest_of(&summary->returns) + 1, digest_of(&summary->throws)),
                   !summary->assumptions.count + 2U * summary->requests.count + 64U * (summary->count != NULL));
}

/* Each round of a recursion down a linked structure finds longer ways into it, so later rounds see less detail. */
static void coarsen(es_arena *scratch, es_state *state, uint32_t round)
{
    if (round >= PRECISE_ROUNDS)
        es_coarsen_effects(scratch, state, round >= 2 * PRECISE_ROUNDS ? ES_COARSEN_POINTEES : ES_COARSEN_DEEP);
    if (round >= 2 * PRECISE_ROUNDS)
        state->constraints.count = 0;
    prune_history(state);
}

static bool widen(es_arena *arena, const es_outcomes *previous, es_outcomes *next, uint32_t round)
{
    es_arena scratch = {0};
    es_states seen = {0};
    bool has_grown = false;

    ES_EACH(outcome, previous) {
        es_state *state = es_state_copy(&scratch, outcome->state);

        coarsen(&scratch, state, round);
        es_state_measure(&scratch, state);
        if (round >= 2 * PRECISE_ROUNDS)
            es_states_add(&scratch, &seen, state, (es_disjunct_limits){1, 1, 3});
        else
            ES_PUSH(&scratch, &seen, state);
    }
    ES_EACH(outcome, next) {
        es_state *state = es_state_copy(&scratch, outcome->state);

        /* Each level of the recursion would name its objects anew, so they are all taken for one. */
        es_coarsen_fresh(&scratch, state, true);
        es_state_age(&scratch, state, 0);
        coarsen(&scratch, state, round);
        es_state_collect_garbage(state, NULL, 0);
        has_grown |= es_states_widen(&scratch, &seen, state, NULL, round >= 2 * PRECISE_ROUNDS) != NULL;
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
