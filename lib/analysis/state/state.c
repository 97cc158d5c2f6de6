/* Finds, reads and writes the cells of a state, and lists its changes. */
#include "analysis/state/state.h"

#include "base/limits.h"

es_cell *es_state_find(const es_state *state, const es_term *root)
{
    uint32_t low = 0;

    for (uint32_t high = state->cells.count; high - low > 8;) {
        uint32_t middle = low + (high - low) / 2;

        *(state->cells.items[middle].root->hash < root->hash ? &low : &high) = middle;
    }
    for (uint32_t i = low; i < state->cells.count && i < low + 12; i++)
        if (state->cells.items[i].root == root)
            return &state->cells.items[i];
    return NULL;
}

es_cell *es_state_cell(es_arena *arena, es_state *state, const es_term *root)
{
    es_cell *cell = es_state_find(state, root);

    if (cell)
        return cell;
    ES_PUSH(arena, &state->cells, (es_cell){0});
    for (cell = &state->cells.items[state->cells.count - 1];
         cell > state->cells.items && cell[-1].root->hash > root->hash; cell--)
        *cell = cell[-1];
    *cell = (es_cell){.root = root, .value = es_initial(root)};
    return cell;
}

void es_state_forget(es_state *state, const es_term *root)
{
    es_cell *cell = es_state_find(state, root);

    if (cell)
        memmove(cell, cell + 1, (size_t)(state->cells.items + --state->cells.count - cell) * sizeof *cell);
}

es_cell *es_state_fresh_at(const es_state *state, const es_term *pointer)
{
    const es_term *root = pointer->kind == ES_ADDRESS ? es_root(pointer->a) : NULL;

    return root && root->kind == ES_FRESH ? es_state_find(state, root) : NULL;
}

const es_term *es_block_mark(const es_cell *cell, es_builtin_slot slot)
{
    for (const es_term *entry = cell->value; cell->root->kind == ES_FRESH && entry->kind == ES_STORE; entry = entry->a)
        if (entry->b == es_builtin(slot))
            return entry->c;
    return NULL;
}

es_write *es_state_history(const es_state *state, const es_term *place)
{
    ES_EACH(write, &state->writes)
        if (write->place == place)
            return write;
    return NULL;
}

bool es_state_has_crossed_write(const es_state *state)
{
    ES_EACH(write, &state->writes)
        if (write->is_crossed && write->undo)
            return true;
    return false;
}

const es_write *es_state_explain(const es_state *state, const es_term *place)
{
    const es_write *best = NULL;
    int best_score = 0;

    ES_EACH(write, &state->writes) {
        int score = write->place == place                                                    ? 8
                    : es_is_within(write->place, place) || es_is_within(place, write->place) ? 6
                    : es_root(write->place) == es_root(place)                                ? 4
                                                                                             : 2;

        score += !write->undo;
        if (score > best_score) {
            best = write;
            best_score = score;
        }
    }
    return best;
}

const es_term *es_peek(const es_state *state, const es_term *place)
{
    const es_term *all = es_undefined();
    es_targets targets;
    es_path path;

    es_targets_of(place, &targets);
    for (uint32_t i = 0; i < targets.count; i++) {
        const es_cell *cell = es_state_find(state, es_root(targets.items[i]));
        const es_term *value = cell ? cell->value : es_initial(targets.items[i]);

        es_path_of(targets.items[i], &path);
        for (uint32_t step = 0; cell && step < path.length; step++)
            value = es_project(value, path.steps[step]);
        all = es_join(all, value, NULL);
    }
    /* A pointer that may be null or point elsewhere says nothing exact. */
    if (targets.is_weak && es_is_exact(all))
        return all->kind == ES_STORE || all->kind == ES_CODE || all->kind == ES_TYPE_TAG ? all : es_points_to(all);
    return targets.count ? all : es_any();
}

void es_poke(es_arena *arena, es_state *state, const es_term *place, const es_term *value, bool is_weak)
{
    es_targets targets;
    es_path path;

    es_targets_of(place, &targets);
    for (uint32_t i = 0; i < targets.count; i++) {
        es_path_of(targets.items[i], &path);
        es_cell *cell = es_state_cell(arena, state, path.root);
        cell->value = es_update(cell->value, path.steps, path.length, value, is_weak || targets.is_weak);
    }
}

static void add_changes(es_arena *arena, const es_term *place, const es_term *value, bool is_entry, es_changes *out)
{
    const es_term *base = es_object_base(value);

    /* An entry exists only because it was written. If it is inexact, it counts as changed even when it looks the same.
     */
    if (base != es_initial(place) || (is_entry && base == value && !es_is_exact(value)))
        ES_PUSH(arena, out, (es_change){place, base});
    for (int exact = 0; exact < 2; exact++)
        for (const es_term *entry = value; entry != base; entry = entry->a)
            if (es_is_exact(entry->b) == exact)
                add_changes(arena, es_part(place, entry->b), entry->c, true, out);
}

void es_cell_changes(es_arena *arena, const es_cell *cell, es_changes *out)
{
    add_changes(arena, cell->root, cell->value, false, out);
}

static bool is_constrained_to_zero(const es_state *state, const es_term *value)
{
    ES_EACH(constraint, &state->constraints)
        if (constraint->term == value)
            return !constraint->range.low && !constraint->range.high;
    return false;
}

/* Whether the way to `place` leads through a null pointer, or one in an empty optional, so that there is no such place.
 */
static bool is_behind_null(const es_state *state, const es_term *place)
{
    const es_term *root = es_root(place);
    const es_term *pointer = root->kind == ES_POINTEE ? root->a : NULL;

    if (pointer && pointer->kind == ES_REACH)
        pointer = pointer->a;
    if (!pointer || pointer->kind != ES_INITIAL || pointer->flags & ES_PLAIN)
        return false;
    for (const es_term *part = pointer->a; part->kind == ES_PART; part = part->a)
        if (es_ends_in(part, ES_SLOT_HELD) &&
            is_constrained_to_zero(state, es_initial(es_part(part->a, es_builtin(ES_SLOT_TAG)))))
            return true;
    return is_constrained_to_zero(state, pointer) || is_behind_null(state, pointer->a);
}

bool es_change_is_void(const es_state *state, es_change change)
{
    const es_term *before = es_initial(change.place);
    const es_term *value = change.value;

    if (!state->constraints.count)
        return false;
    if (is_behind_null(state, change.place))
        return true;
    if (!es_is_exact(before))
        return false;
    while (value->kind == ES_APPENDED && es_range_of(&state->constraints, value->b).high <= 0)
        value = value->a;
    if (value == before)
        return true;
    if (es_is_constant(value, 0) && es_ends_in(change.place, ES_SLOT_CONTENT) &&
        (es_is_zero(&state->constraints, es_size(before)) ||
         es_is_zero(&state->constraints, es_project(before, es_builtin(ES_SLOT_TAG)))))
        return true;
    return es_is_zero(&state->constraints, es_difference(value, before));
}

bool es_state_has_changed(es_arena *arena, const es_state *state, const es_term *place)
{
    es_targets targets;

    es_targets_of(place, &targets);
    for (uint32_t i = 0; i < targets.count; i++) {
        const es_term *target = targets.items[i];
        const es_cell *cell = es_state_find(state, es_root(target));
        es_changes changes = {0};

        if (cell)
            es_cell_changes(arena, cell, &changes);
        ES_EACH(change, &changes)
            if ((es_is_within(change->place, target) || es_is_within(target, change->place)) &&
                !(change->place->flags & ES_HIDDEN) && !es_change_is_void(state, *change))
                return true;
    }
    return false;
}

bool es_state_mentions(const es_state *state, const es_term *iterations)
{
    ES_EACH(cell, &state->cells)
        if (cell->value->flags & ES_HAS_ITERATIONS && es_term_contains(cell->value, iterations))
            return true;
    ES_EACH(binding, &state->registers)
        if (es_term_contains(binding->value, iterations))
            return true;
    ES_EACH(constraint, &state->constraints)
        if (es_term_contains(constraint->term, iterations))
            return true;
    ES_EACH(slice, &state->written)
        if (es_term_contains(slice->low, iterations) || es_term_contains(slice->high, iterations))
            return true;
    ES_EACH(carried, &state->carried)
        if (es_term_contains(carried->count, iterations) || es_term_contains(carried->to, iterations) ||
            es_term_contains(carried->from, iterations) ||
            (carried->limit && es_term_contains(carried->limit, iterations)))
            return true;
    return false;
}

bool es_state_has_restored(const es_state *state, uint32_t invariant)
{
    ES_EACH(restored, &state->restored)
        if (*restored == invariant)
            return true;
    return false;
}

void es_state_add_restored(es_arena *arena, es_state *state, uint32_t invariant)
{
    if (es_state_has_restored(state, invariant))
        return;
    state->restored.room = 0;
    ES_PUSH(arena, &state->restored, invariant);
}

bool es_same_exceptions(const es_state *a, const es_state *b)
{
    const es_handler *mine = a->handler;
    const es_handler *theirs = b->handler;

    for (; mine != theirs; mine = mine->outer, theirs = theirs->outer)
        if (!mine || !theirs || !es_thrown_equal(&mine->thrown, &theirs->thrown))
            return false;
    return es_thrown_equal(&a->thrown, &b->thrown);
}

uint32_t es_constraints_missing(const es_path_condition *a, const es_path_condition *b, const es_term **term)
{
    uint32_t count = 0;

    ES_EACH(mine, a) {
        bool is_shared = false;

        ES_EACH(theirs, b)
            is_shared |= mine->term == theirs->term && es_range_equal(mine->range, theirs->range);
        if (!is_shared) {
            count++;
            *term = mine->term;
        }
    }
    return count;
}

typedef struct reaching {
    const es_state *state;
    const es_term *seen[ES_MOST_REACHED];
    uint32_t count;
    const es_term *all;
} reaching;

static void reach_from(reaching *walk, const es_term *value);

static void reach_member(reaching *walk, const es_term *member)
{
    for (uint32_t i = 0; i < walk->count; i++)
        if (walk->seen[i] == member)
            return;
    if (walk->count == ES_MOST_REACHED) {
        walk->all = es_points_to_either(walk->all, es_unknown_pointer());
        return;
    }
    walk->seen[walk->count++] = member;
    if (member->kind == ES_CODE)
        return;
    if (member->kind == ES_ADDRESS) {
        const es_term *place = member->a;
        const es_term *inside = es_part(place->kind == ES_PART && es_is_index(place->b) ? place->a : place, es_any());

        walk->all = es_points_to_either(walk->all, es_address(inside));
        if (!(place->flags & ES_PLAIN))
            reach_from(walk, es_peek(walk->state, place));
        return;
    }
    walk->all = es_points_to_either(walk->all, es_reach(member));
    const es_cell *cell = es_state_find(walk->state, es_pointee(member->kind == ES_REACH ? member->a : member));
    for (const es_term *entry = cell ? cell->value : es_any(); entry->kind == ES_STORE; entry = entry->a)
        reach_from(walk, entry->c);
}

static void reach_from(reaching *walk, const es_term *value)
{
    for (const es_term *rest = es_points_to(value); rest->kind == ES_POINTS_TO; rest = rest->b)
        reach_member(walk, rest->a);
}

const es_term *es_state_reach(const es_state *state, const es_term *value)
{
    reaching walk = {.state = state, .all = es_any()};

    reach_from(&walk, value);
    return walk.all;
}
