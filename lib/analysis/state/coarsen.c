/* Keeps states small by merging changes and objects once they pass their limits. */
#include "analysis/state/coarsen.h"

#include "analysis/state/alias.h"
#include "analysis/state/lifetime.h"
#include "analysis/state/product.h"
#include "base/limits.h"

static bool is_shared_cell(const es_cell *cell)
{
    return !es_is_private_root(cell->root) && !(cell->root->flags & ES_OWN) && cell->root != es_world();
}

static bool is_spared(const es_term *place)
{
    const es_term *field = es_ends_in(place, ES_SLOT_CONTENT) ? place->a : place;

    return es_is_exact(place) && place->hops <= 1 && field->kind == ES_PART && !es_is_index(field->b) &&
           (field->b->slot->membership_count || field->b->slot->pair);
}

static bool is_deep(const es_term *root)
{
    return root->kind == ES_POINTEE && root->a->kind != ES_REACH && root->a->kind != ES_UNKNOWN_POINTER &&
           (root->hops > 1 || !es_is_exact(root) || root->a->kind == ES_SYMBOL);
}

/* Pointers to the region that replaces `root`. NULL means the outside world; `root`'s own pointer means no change. */
static const es_term *stand_in(const es_term *root, es_coarsening coarsening)
{
    if (root->kind == ES_GLOBAL)
        return NULL;
    if (root->a->kind == ES_ARGUMENT || root->a->kind == ES_UNKNOWN_POINTER)
        return root->a;
    if (coarsening >= ES_COARSEN_REACHED)
        return es_reach_coarsely(root->a);
    return root->a->kind != ES_REACH && (coarsening == ES_COARSEN_POINTEES || is_deep(root)) ? es_reach(root->a)
                                                                                             : root->a;
}

static void coarsen_cell(es_arena *scratch, es_state *state, const es_cell *cell, const es_changes *changes,
                         const es_term *reach)
{
    const es_term *stored = es_any();
    es_write coarsened = {0};
    bool is_seen = false;

    ES_EACH(change, changes) {
        bool is_wanted =
            es_is_observable(change->place) && (!is_seen || (coarsened.is_guessed && change < changes->items + 4));
        const es_write *write = is_wanted ? es_state_explain(state, change->place) : NULL;

        if (write && (!is_seen || coarsened.is_guessed))
            coarsened = *write;
        is_seen |= write != NULL;
        stored = es_points_to_either(stored, change->value);
    }
    es_state_forget(state, cell->root);
    es_let_escape(state, reach ? es_points_to_either(stored, reach) : stored, false);
    if (!reach)
        state->clobber = state->clobber ? state->clobber : 1;
    es_targets targets = {.count = 0};
    if (is_seen)
        es_targets_of(reach ? es_part(es_deref(es_offset(reach, es_any())), es_any()) : es_world(), &targets);
    stored = reach ? es_points_to_either(stored, es_reach(reach)) : es_any();
    for (uint32_t i = 0; i < targets.count; i++) {
        if (es_is_private_root(es_root(targets.items[i])))
            continue;
        es_poke(scratch, state, targets.items[i], stored, true);
        if (!es_state_history(state, targets.items[i]))
            ES_PUSH(
                scratch, &state->writes,
                (es_write){
                    .place = targets.items[i], .trace = coarsened.trace, .id = 1, .is_guessed = coarsened.is_guessed});
    }
    ES_EACH(change, changes)
        if (is_spared(change->place))
            es_poke(scratch, state, change->place, change->value, false);
}

static void forget_coarsened_writes(es_state *state)
{
    ES_KEEP_IF(write, &state->writes, write->undo || es_state_find(state, es_root(write->place)));
}

void es_coarsen_effects(es_arena *scratch, es_state *state, es_coarsening coarsening)
{
    const es_state *before = es_state_copy(scratch, state);
    uint32_t globals = 0;

    ES_EACH(old, &before->cells) {
        const es_term *reach = is_shared_cell(old) ? stand_in(old->root, coarsening) : NULL;
        bool stays = old->root->kind == ES_GLOBAL
                         ? coarsening < ES_COARSEN_REACHED || ++globals <= ES_MOST_CHANGED_GLOBALS
                         : !reach || reach == old->root->a || (reach->kind == ES_POINTS_TO && reach->a == old->root->a);
        es_changes changes = {0};

        if (!is_shared_cell(old) || (stays && coarsening < ES_COARSEN_FIELDS))
            continue;
        es_cell cell = *es_state_find(state, old->root);
        es_cell_changes(scratch, &cell, &changes);
        uint32_t spared = 0;
        ES_EACH(change, &changes)
            spared += is_spared(change->place);
        if (changes.count - spared > (stays ? ES_MOST_CHANGED_FIELDS : 0))
            coarsen_cell(scratch, state, &cell, &changes, reach);
    }
    forget_coarsened_writes(state);
}

static bool is_written_in(const es_states *states, const es_term *place)
{
    ES_EACH(state, states)
        if (es_state_history(*state, place))
            return true;
    return false;
}

/* Coarsening would hide that an object has been freed or destroyed. */
static bool has_novel_field(const es_changes *changes, const es_states *known)
{
    bool is_novel = false;

    ES_EACH(change, changes) {
        if (es_is_life(change->place))
            return false;
        is_novel |= es_is_exact(change->place) && es_is_observable(change->place) && !is_spared(change->place) &&
                    !is_written_in(known, change->place);
    }
    return is_novel;
}

static bool is_coarsenable(const es_write *write, const es_term *root)
{
    return es_root(write->place) == root && !write->undo && es_is_exact(write->place) && !is_spared(write->place);
}

/* Also drops the writes to the cell's parts, which the one coarse write replaces. */
static void coarsen_with_history(es_arena *scratch, es_state *state, const es_cell *cell, const es_changes *changes)
{
    coarsen_cell(scratch, state, cell, changes, cell->root->kind == ES_POINTEE ? cell->root->a : NULL);
    ES_KEEP_IF(write, &state->writes, !is_coarsenable(write, cell->root));
}

void es_coarsen_novel(es_arena *scratch, es_state *state, const es_states *known)
{
    es_state before = *state;

    ES_MOVE_ITEMS(scratch, &before.cells);
    ES_EACH(old, &before.cells) {
        es_cell cell = *es_state_find(state, old->root);
        es_changes changes = {0};

        if (is_shared_cell(&cell))
            es_cell_changes(scratch, &cell, &changes);
        if (has_novel_field(&changes, known))
            coarsen_with_history(scratch, state, &cell, &changes);
    }
}

typedef struct gatherer {
    es_rewriter rewriter;
    const es_state *before;
    bool all;
} gatherer;

static bool is_gathered(const gatherer *self, const es_term *root)
{
    const es_cell *cell = root->kind == ES_FRESH && !self->all ? es_state_find(self->before, root) : NULL;

    return root->kind == ES_FRESH && (!cell || cell->has_escaped);
}

static const es_term *as_one_fresh(es_rewriter *rewriter, const es_term *term)
{
    if (term->kind == ES_ADDRESS && is_gathered((gatherer *)rewriter, es_root(term->a)))
        return es_address(es_part(es_old_fresh(1), es_any()));
    return is_gathered((gatherer *)rewriter, term) ? es_old_fresh(1) : NULL;
}

void es_coarsen_fresh(es_arena *scratch, es_state *state, bool all)
{
    gatherer one = {{.replace = as_one_fresh, .mask = ES_HAS_FRESH}, es_state_copy(scratch, state), all};
    const es_term *pointers = NULL;
    es_cell merged = {.root = es_old_fresh(1), .has_escaped = true};
    uint32_t count = 0;

    ES_EACH(cell, &state->cells) {
        /* If any of them is still to be released, so may the merged one be. */
        if (is_gathered(&one, cell->root) && merged.has_escaped && es_is_held(cell))
            merged = (es_cell){merged.root, .origin = cell->origin, .resource = cell->resource, .is_maybe_held = true};
        if (is_gathered(&one, cell->root))
            pointers = es_points_to_either(pointers ? pointers : es_any(),
                                           es_rewrite(&one.rewriter, es_points_to(cell->value)));
        else
            state->cells.items[count++] = *cell;
    }
    state->cells.count = count;
    if (pointers) {
        merged.value = merged.has_escaped
                           ? pointers
                           : es_store_term(pointers, es_builtin(ES_SLOT_LIFE), es_constant(ES_LIFE_HELD));
        *es_state_cell(scratch, state, merged.root) = merged;
    }
    es_state_rewrite(scratch, state, &one.rewriter, &one.rewriter);
}

typedef struct census {
    uint32_t fresh, escaped, shared, widest;
} census;

static uint32_t width_of(const es_term *object)
{
    uint32_t width = 0;

    for (; object->kind == ES_STORE; object = object->a)
        width += object->c->kind == ES_STORE ? width_of(object->c) : 1;
    return width;
}

static census census_of(const es_state *state)
{
    census all = {0};

    ES_EACH(cell, &state->cells) {
        all.fresh += cell->root->kind == ES_FRESH;
        all.escaped += cell->root->kind == ES_FRESH && cell->has_escaped;
        all.shared += is_shared_cell(cell);
        if (is_shared_cell(cell) && cell->value->size > 6 * ES_MOST_CHANGED_FIELDS &&
            width_of(cell->value) > all.widest)
            all.widest = width_of(cell->value);
    }
    return all;
}

static uint32_t count_changes(es_arena *scratch, const es_state *state, bool only_deep)
{
    es_changes changes = {0};

    ES_EACH(cell, &state->cells)
        if (is_shared_cell(cell) && (!only_deep || is_deep(cell->root)))
            es_cell_changes(scratch, cell, &changes);
    return changes.count;
}

void es_coarsen_outcome(es_arena *scratch, es_state *state)
{
    es_coarsen_state(scratch, state);
    if (count_changes(scratch, state, true) > ES_MOST_DEEP_EFFECTS)
        es_coarsen_effects(scratch, state, ES_COARSEN_DEEP);
    for (int coarsening = ES_COARSEN_POINTEES;
         coarsening <= ES_COARSEN_FIELDS && count_changes(scratch, state, false) > ES_MOST_EFFECTS; coarsening++)
        es_coarsen_effects(scratch, state, (es_coarsening)coarsening);
    if (census_of(state).fresh > ES_MOST_FRESH_OBJECTS)
        es_coarsen_fresh(scratch, state, false);
    if (census_of(state).fresh > 2 * ES_MOST_FRESH_OBJECTS)
        es_coarsen_fresh(scratch, state, true);
}

/* Shrinks `object` to about `largest` nodes. Its large parts keep only their pointers and ghost slots. */
static const es_term *abridged(const es_term *object, uint32_t largest)
{
    if (object->size <= largest)
        return object;
    const es_term *smaller = object;
    for (const es_term *entry = object; entry->kind == ES_STORE && largest > ES_LARGEST_PRIVATE_PART;
         entry = entry->a) {
        bool is_object = es_is_index(entry->b) && es_is_constant(entry->b, 0);

        if (entry->c->size > ES_LARGEST_PRIVATE_PART)
            smaller =
                es_store_term(smaller, entry->b, abridged(entry->c, is_object ? largest : ES_LARGEST_PRIVATE_PART));
    }
    if (smaller->size <= largest + ES_LARGEST_PRIVATE_PART)
        return smaller;
    smaller = es_points_to(object);
    for (const es_term *entry = object; entry->kind == ES_STORE; entry = entry->a)
        if (es_is_ghost(entry->b))
            smaller = es_store_term(smaller, entry->b, entry->c);
    return smaller;
}

void es_coarsen_state(es_arena *scratch, es_state *state)
{
    ES_EACH(cell, &state->cells) {
        if (is_shared_cell(cell) || cell->value->size <= 6 * ES_MOST_CHANGED_FIELDS)
            continue;
        bool is_wide = width_of(cell->value) > 3 * ES_MOST_CHANGED_FIELDS;
        if (is_wide || cell->value->size > ES_LARGEST_PRIVATE_CELL) {
            es_doubt_held(state, cell->value);
            cell->value = abridged(cell->value, is_wide ? 2 * ES_LARGEST_PRIVATE_PART : ES_LARGEST_PRIVATE_CELL / 2);
        }
    }
    census all = census_of(state);

    if (all.escaped > 2 * ES_MOST_FRESH_OBJECTS)
        es_coarsen_fresh(scratch, state, false);
    /* The cells that the last coarsening could not remove do not count, since it would fail on them again. */
    if (all.shared > ES_MOST_SHARED_CELLS + state->uncoarsened) {
        for (int coarsening = ES_COARSEN_DEEP;
             coarsening <= ES_COARSEN_REACHED && census_of(state).shared > ES_MOST_SHARED_CELLS / 2; coarsening++)
            es_coarsen_effects(scratch, state, (es_coarsening)coarsening);
        state->uncoarsened = census_of(state).shared > ES_MOST_SHARED_CELLS / 2 ? census_of(state).shared : 0;
    }
    for (uint32_t i = 0; all.widest > 2 * ES_MOST_CHANGED_FIELDS && i < state->cells.count; i++) {
        es_cell cell = state->cells.items[i];
        es_changes changes = {0};

        if (!is_shared_cell(&cell) || width_of(cell.value) <= 2 * ES_MOST_CHANGED_FIELDS)
            continue;
        es_cell_changes(scratch, &cell, &changes);
        coarsen_cell(scratch, state, &cell, &changes, cell.root->kind == ES_POINTEE ? cell.root->a : NULL);
        forget_coarsened_writes(state);
    }
}

static uint32_t count_coarsenable_writes(const es_state *state, const es_term *root)
{
    uint32_t count = 0;

    ES_EACH(write, &state->writes)
        count += is_coarsenable(write, root);
    return count;
}

void es_coarsen_joined(es_arena *scratch, es_state *state)
{
    for (uint32_t i = 0; state->writes.count > ES_MOST_JOINED_CHANGES && i < state->cells.count; i++) {
        es_cell cell = state->cells.items[i];
        es_changes changes = {0};

        if (!is_shared_cell(&cell) || count_coarsenable_writes(state, cell.root) <= ES_MOST_JOINED_CHANGES)
            continue;
        es_cell_changes(scratch, &cell, &changes);
        coarsen_with_history(scratch, state, &cell, &changes);
    }
    census all = census_of(state);

    if (all.widest > ES_MOST_JOINED_CHANGES || all.shared > ES_MOST_JOINED_CHANGES + state->uncoarsened)
        es_coarsen_state(scratch, state);
}
