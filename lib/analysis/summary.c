/* From the states in which a function ends to outcomes that are small enough to apply at every call. */
#include "analysis/summary.h"

#include "analysis/likeness.h"
#include "analysis/memory.h"
#include "analysis/merge.h"
#include "analysis/sweep.h"

enum { PRECISE_ROUNDS = 2, MOST_EFFECTS = 28, MOST_DEEP_EFFECTS = 6, MOST_GLOBALS = 4, MOST_FRESH = 4, MOST_FACTS = 6 };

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

static uint32_t count_changes(es_arena *scratch, const es_state *state)
{
    es_changes changes = {0};

    ES_EACH(cell, &state->cells)
        if (!es_is_private_root(cell->root) && !(cell->root->flags & ES_OWN))
            es_cell_changes(scratch, cell, &changes);
    return changes.count;
}

/* Replaces a cell's changes by one to all that its root is reached from, or to the world. */
static void fold_cell(es_arena *scratch, es_state *state, es_cell cell, bool is_far)
{
    const es_term *stored = es_any();
    es_changes changes = {0};
    const es_write *history = NULL;

    es_cell_changes(scratch, &cell, &changes);
    ES_EACH(change, &changes) {
        const es_write *write = es_is_observable(change->place) ? es_state_explain(state, change->place) : NULL;

        if (write && (!history || history->is_guessed))
            history = write;
        stored = es_mix2(stored, change->value);
    }
    es_write folded = history ? *history : (es_write){0};
    const es_term *pointer = cell.root->kind == ES_POINTEE ? cell.root->a : NULL;
    const es_term *reach = pointer && is_far ? es_reach(pointer) : pointer;
    es_state_forget(state, cell.root);
    es_keep(state, reach ? es_mix2(stored, reach) : stored, false);
    if (!reach)
        state->clobber = state->clobber ? state->clobber : 1;
    if (!history)
        return;
    const es_term *place = reach ? es_part(es_deref(es_offset(reach, es_any())), es_any()) : es_world();
    es_poke(scratch, state, place, reach ? es_mix2(stored, es_reach(reach)) : es_any(), true);
    es_targets targets;
    es_targets_of(place, &targets);
    for (uint32_t i = 0; i < targets.count; i++)
        if (!es_state_history(state, targets.items[i]))
            ES_PUSH(
                scratch, &state->writes,
                (es_write){.place = targets.items[i], .trace = folded.trace, .id = 1, .is_guessed = folded.is_guessed});
}

/* What lies behind a pointer that is one of many, or several pointers away, is seldom put back. */
static void fold_deep_effects(es_arena *scratch, es_state *state, uint32_t nearest, uint32_t most)
{
    es_state *before = es_state_copy(scratch, state);
    es_changes changes = {0};
    uint32_t count = 0;

    ES_EACH(cell, &before->cells)
        if (cell->root->kind == ES_POINTEE && !(cell->root->flags & ES_OWN) && cell->root->a->kind != ES_REACH &&
            cell->root->a->kind != ES_WILD &&
            (cell->root->hops >= nearest || !es_is_exact(cell->root) || cell->root->a->kind == ES_SYMBOL))
            before->cells.items[count++] = *cell;
    before->cells.count = count;
    ES_EACH(cell, &before->cells)
        es_cell_changes(scratch, cell, &changes);
    for (uint32_t i = 0; changes.count > most && i < count; i++)
        fold_cell(scratch, state, before->cells.items[i], true);
}

static void bound_effects(es_arena *scratch, es_state *state)
{
    fold_deep_effects(scratch, state, 2, MOST_DEEP_EFFECTS);
    for (int hops = 3; hops >= 0 && count_changes(scratch, state) > MOST_EFFECTS; hops--) {
        es_state *before = es_state_copy(scratch, state);
        uint32_t globals = 0;

        ES_EACH(cell, &before->cells) {
            const es_term *root = cell->root;
            es_changes changes = {0};

            if (es_is_private_root(root) || root->flags & ES_OWN || root == es_world())
                continue;
            es_cell_changes(scratch, cell, &changes);
            if (root->kind == ES_GLOBAL ? ++globals > MOST_GLOBALS || (!hops && changes.count > MOST_GLOBALS)
                                        : (root->hops && root->hops >= hops && root->a->kind != ES_REACH) ||
                                              (!hops && changes.count > MOST_EFFECTS))
                fold_cell(scratch, state, *es_state_find(state, root), root->hops > 0);
        }
    }
}

static const es_term *as_one_fresh(es_rewriter *self, const es_term *term)
{
    (void)self;
    if (term->kind == ES_ADDRESS && es_root(term->a)->kind == ES_FRESH)
        return es_address(es_part(es_old_fresh(1), es_any()));
    return term->kind == ES_FRESH ? es_old_fresh(1) : NULL;
}

/* Takes all fresh objects for one, of which only the pointers are known. */
static void gather_fresh(es_arena *scratch, es_state *state)
{
    es_rewriter rewriter = {.replace = as_one_fresh, .mask = ES_HAS_FRESH};
    const es_term *pointers = NULL;
    uint32_t count = 0;

    ES_EACH(cell, &state->cells) {
        if (cell->root->kind == ES_FRESH)
            pointers = es_mix2(pointers ? pointers : es_any(), es_rewrite(&rewriter, cell->value));
        else
            state->cells.items[count++] = *cell;
    }
    state->cells.count = count;
    if (pointers)
        *es_state_cell(scratch, state, es_old_fresh(1)) =
            (es_cell){.root = es_old_fresh(1), .value = pointers, .is_kept = true};
    es_state_rewrite(scratch, state, &rewriter, &rewriter);
}

static void bound_fresh(es_arena *scratch, es_state *state)
{
    uint32_t count = 0;

    ES_EACH(cell, &state->cells)
        count += cell->root->kind == ES_FRESH;
    if (count > MOST_FRESH)
        gather_fresh(scratch, state);
}

static void keep_mixed(es_state *state, const es_term *value)
{
    if (!value || !(value->flags & ES_HAS_FRESH) || value->kind == ES_ADDRESS)
        return;
    if (value->kind == ES_MIX) {
        es_keep_fresh(state, value);
        return;
    }
    keep_mixed(state, value->a);
    keep_mixed(state, value->c);
}

/* A caller cannot be shown to lose what it only may have got, and loses a nest of objects by the outermost. */
static void keep_uncertain_fresh(es_state *state)
{
    ES_EACH(cell, &state->cells) {
        if (state->is_blurred || cell->root->kind == ES_FRESH)
            es_keep_fresh(state, cell->value);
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
    if (state->facts.count > MOST_FACTS) {
        /* The first conditions select the path through the function, and the last ones the way out of it. */
        memmove(state->facts.items + MOST_FACTS / 2, state->facts.items + state->facts.count - MOST_FACTS / 2,
                MOST_FACTS / 2 * sizeof *state->facts.items);
        state->facts.count = MOST_FACTS;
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

#define KEEP_ITEMS(arena, array)                                                                                   \
    do {                                                                                                           \
        (array)->room = 0;                                                                                         \
        (array)->items =                                                                                           \
            (array)->count ? es_arena_copy(arena, (array)->items, (array)->count * sizeof *(array)->items) : NULL; \
    } while (0)

static bool holds_exactly(const es_term *value, const es_term *wanted)
{
    if (!value || value == wanted ||
        (value->kind == ES_INITIAL && wanted->kind == ES_INITIAL && es_is_within(wanted->a, value->a)))
        return value != NULL;
    if (value->kind < ES_WITH)
        return false;
    return holds_exactly(value->c, wanted) || (value->a->kind >= ES_WITH && holds_exactly(value->a, wanted));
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
    es_outcome outcome = {.state = es_state_copy(arena, state)};
    es_changes changes = {0};

    KEEP_ITEMS(arena, &outcome.state->thrown);
    KEEP_ITEMS(arena, &outcome.state->doubts);
    KEEP_ITEMS(arena, &outcome.state->defects);
    KEEP_ITEMS(arena, &outcome.state->settled);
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

void es_outcomes_make(es_arena *arena, es_arena *scratch, const es_states *states, es_outcomes *out)
{
    static const es_limits limits = {3, 5, 8};
    es_states few = {0};

    ES_EACH(each, states) {
        es_state *state = *each;

        state->handler = NULL;
        state->swallowed = NULL;
        if (!state->thrown.count)
            state->defects.count = 0;
        settle_marks(scratch, state);
        drop_locals(scratch, state);
        es_state_sweep(state, NULL, 0);
        es_states_add(scratch, &few, state, limits);
    }
    ES_EACH(state, &few) {
        bound_effects(scratch, *state);
        bound_fresh(scratch, *state);
        keep_uncertain_fresh(*state);
        es_state_sweep(*state, NULL, 0);
        drop_locals(scratch, *state);
        prune_history(*state);
        ES_PUSH(arena, out, outcome_of(arena, scratch, *state));
    }
}

/* Each round of a recursion down a linked structure finds longer ways into it, so later rounds see less detail. */
static void coarsen(es_arena *scratch, es_state *state, uint32_t round)
{
    if (round >= PRECISE_ROUNDS)
        fold_deep_effects(scratch, state, round >= 2 * PRECISE_ROUNDS ? 1 : 2, 0);
    if (round >= 2 * PRECISE_ROUNDS)
        state->facts.count = 0;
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
            es_states_add(&scratch, &seen, state, (es_limits){1, 1, 3});
        else
            ES_PUSH(&scratch, &seen, state);
    }
    ES_EACH(outcome, next) {
        es_state *state = es_state_copy(&scratch, outcome->state);

        /* Each level of the recursion would name its objects anew, so they are all taken for one. */
        gather_fresh(&scratch, state);
        es_state_age(&scratch, state, 0);
        coarsen(&scratch, state, round);
        es_state_sweep(state, NULL, 0);
        has_grown |= es_states_widen(&scratch, &seen, state, NULL, round >= 2 * PRECISE_ROUNDS) != NULL;
    }
    *next = (es_outcomes){0};
    if (!has_grown)
        *next = *previous;
    for (uint32_t i = 0; has_grown && i < seen.count; i++)
        ES_PUSH(arena, next, outcome_of(arena, &scratch, seen.items[i]));
    es_arena_free(&scratch);
    return has_grown;
}

bool es_summary_widen(es_arena *arena, const es_summary *previous, es_summary *next, uint32_t round)
{
    bool has_grown = widen(arena, &previous->returns, &next->returns, round);

    has_grown |= widen(arena, &previous->throws, &next->throws, round);
    ES_EACH(doubt, &previous->doubts)
        es_doubts_add(arena, &next->doubts, *doubt);
    return has_grown || (next->doubts.count && !previous->doubts.count);
}
