#include "analysis/state/merge.h"

#include "analysis/state/alias.h"
#include "analysis/state/coarsen.h"
#include "analysis/state/partition.h"

static int64_t join_ids(int64_t a, int64_t b)
{
    if (a == b || !a || !b)
        return a ? a : b;
    return a > b ? es_id_within(a, (uint64_t)b) : es_id_within(b, (uint64_t)a);
}

static void join_cells(es_arena *arena, es_state *into, const es_state *from, const es_term *iterations)
{
    ES_EACH(cell, &from->cells) {
        if (!es_state_find(into, cell->root) && es_is_private_root(cell->root)) {
            *es_state_cell(arena, into, cell->root) = *cell;
            es_state_find(into, cell->root)->is_maybe_held |= !cell->is_lost;
        } else {
            es_state_cell(arena, into, cell->root);
        }
    }
    ES_EACH(cell, &into->cells) {
        const es_cell *other = es_state_find(from, cell->root);

        cell->value = es_join(cell->value, other ? other->value : es_initial(cell->root), iterations);
        cell->is_maybe_held |= other ? other->is_maybe_held : !cell->is_lost;
        if (other) {
            cell->has_escaped |= other->has_escaped;
            cell->is_exposed |= other->is_exposed;
            cell->is_published |= other->is_published;
            cell->is_lost &= other->is_lost;
        }
    }
    ES_EACH(binding, &into->registers)
        ES_EACH(other, &from->registers)
            if (other->name == binding->name)
                binding->value = es_join(binding->value, other->value, iterations);
    into->value = into->value && from->value ? es_join(into->value, from->value, NULL)
                                             : (into->value ? into->value : from->value);
}

static void join_write(es_write *mine, const es_write *theirs)
{
    es_write joined =
        (mine->undo && !theirs->undo) || (mine->is_guessed && !theirs->is_guessed && !theirs->undo) ? *theirs : *mine;

    joined.id = join_ids(mine->id, theirs->id);
    joined.stale = join_ids(mine->stale, theirs->stale);
    joined.is_relative = mine->is_relative && theirs->is_relative;
    joined.is_merged = mine->is_merged || theirs->is_merged || mine->trace != theirs->trace;
    joined.is_crossed = mine->is_crossed || theirs->is_crossed;
    if (mine->undo && theirs->undo)
        joined.is_raised = mine->is_raised || theirs->is_raised;
    *mine = joined;
}

static void join_writes(es_arena *arena, es_state *into, const es_state *from)
{
    ES_ARRAY(es_write) added = {0};

    ES_EACH(theirs, &from->writes) {
        es_write write = *theirs;

        if (es_state_history(into, write.place))
            continue;
        write.stale = write.stale ? write.stale : es_clobbered_by(into, write.place, write.type);
        ES_PUSH(arena, &added, write);
    }
    ES_EACH(mine, &into->writes) {
        const es_write *theirs = es_state_history(from, mine->place);

        if (theirs)
            join_write(mine, theirs);
        else if (!mine->stale)
            mine->stale = es_clobbered_by(from, mine->place, mine->type);
    }
    ES_EACH(write, &added)
        ES_PUSH(arena, &into->writes, *write);
}

static bool has_constraint(const es_path_condition *constraints, const es_term *term)
{
    ES_EACH(constraint, constraints)
        if (constraint->term == term)
            return true;
    return false;
}

/* A bound that has moved in one turn is taken to move so in every turn; the next turn puts that to the test. */
static void induce(es_arena *arena, es_path_condition *out, const es_term *term, es_range before, es_range after,
                   const es_term *iterations)
{
    const int64_t far = (int64_t)1 << 32;

    if (term->flags & ES_BOOLEAN)
        return;
    if (before.low != after.low && before.low > -far && before.low < far && after.low > -far && after.low < far)
        es_assume_range(arena, out, es_subtract(term, es_scale(iterations, after.low - before.low)),
                        (es_range){before.low, INT64_MAX, 0, false});
}

static es_path_condition join_constraints(es_arena *arena, const es_path_condition *left,
                                          const es_path_condition *right, bool widens, const es_term *iterations)
{
    const es_path_condition *sides[] = {left, right};
    es_path_condition out = {0};

    for (size_t side = 0; side < ES_COUNT(sides); side++) {
        ES_EACH(constraint, sides[side]) {
            if (side && (has_constraint(left, constraint->term) || (widens && !iterations)))
                continue;
            es_range before = es_range_of(left, constraint->term);
            es_range after = es_range_of(right, constraint->term);
            es_range range = es_range_hull(before, after);

            if (iterations)
                induce(arena, &out, constraint->term, before, after, iterations);
            if (widens && range.low != before.low)
                range.low = INT64_MIN;
            if (widens && range.high != before.high)
                range.high = INT64_MAX;
            if (!es_range_is_full(range))
                es_assume_range(arena, &out, constraint->term, range);
        }
    }
    return out;
}

static const es_handler *join_handlers(es_arena *arena, const es_handler *a, const es_handler *b)
{
    if (a == b || !a || !b)
        return a ? a : b;
    es_handler *joined = es_arena_copy(arena, a, sizeof *a);
    ES_EACH(thrown, &b->thrown)
        es_thrown_add(arena, &joined->thrown, *thrown);
    joined->outer = join_handlers(arena, a->outer, b->outer);
    return joined;
}

/* A step that either path has begun is still open. Each site that began it stays, since a throw on one of the paths is
 * judged by what follows its own site. */
static void join_marks(es_arena *arena, es_state *into, const es_state *from)
{
    enum { MOST_SITES = 16 };

    ES_EACH(theirs, &from->marks) {
        bool is_shared = false;
        uint32_t sites = 0;

        ES_EACH(mine, &into->marks) {
            if (es_marks_are_alike(mine, theirs)) {
                is_shared |= mine->trace == theirs->trace;
                sites++;
            }
        }
        if (!is_shared && sites < MOST_SITES)
            ES_PUSH(arena, &into->marks, *theirs);
    }
}

static bool mentions(const es_state *state, const es_term *iterations)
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
    return false;
}

static void join(es_arena *arena, es_state *into, const es_state *from, bool widens, const es_term *iterations)
{
    es_distance distance = es_state_distance(into, from);

    /* What is exact after a join holds on both paths, so one possible path makes it a witness. Defects are united. */
    if (into->may_be_infeasible != from->may_be_infeasible && (into->may_be_infeasible ? into : from)->defects.count)
        into->may_be_infeasible = true;
    else
        into->may_be_infeasible &= from->may_be_infeasible;
    into->has_lost_flags |= from->has_lost_flags || into->partition_key.flags != from->partition_key.flags;
    /* A handler would take one's exception with the other's defect. */
    if (distance == ES_IN_FATE && into->handler && es_thrown_digest(into) != es_thrown_digest(from))
        into->may_be_infeasible = true;
    join_writes(arena, into, from);
    join_cells(arena, into, from, iterations);
    into->constraints = join_constraints(arena, &into->constraints, &from->constraints, widens,
                                         iterations && mentions(into, iterations) ? iterations : NULL);
    join_marks(arena, into, from);
    into->clobber = join_ids(into->clobber, from->clobber);
    if (from->kept)
        into->kept = into->kept ? es_points_to_either(into->kept, from->kept) : from->kept;
    into->handler = join_handlers(arena, into->handler, from->handler);
    into->swallowed = into->swallowed ? into->swallowed : from->swallowed;
    if (from->settled.count > into->settled.count)
        into->settled = from->settled;
    ES_EACH(thrown, &from->thrown)
        es_thrown_add(arena, &into->thrown, *thrown);
    ES_EACH(assumption, &from->assumptions)
        es_assumptions_add(arena, &into->assumptions, *assumption);
    ES_EACH(defect, &from->defects)
        es_defects_add(arena, &into->defects, *defect);
    if (!widens) /* a loop's head must only grow */
        es_coarsen_joined(arena, into);
    es_state_measure(arena, into);
}

/* The member most like `state`, the latest of equals; NULL in an empty set. */
static es_state **nearest(const es_states *set, const es_state *state, es_distance *distance)
{
    es_state **best = NULL;

    ES_EACH(member, set) {
        es_distance apart = es_state_distance(*member, state);

        if (!best || apart <= *distance) {
            best = member;
            *distance = apart;
        }
    }
    return best;
}

static bool must_join(es_distance distance, uint32_t count, es_disjunct_limits limits)
{
    return distance == ES_SAME || count >= (distance == ES_IN_DETAIL ? limits.detail
                                            : distance == ES_IN_FATE ? limits.fate
                                                                     : limits.outline);
}

void es_states_add(es_arena *arena, es_states *set, es_state *state, es_disjunct_limits limits)
{
    es_distance distance = ES_IN_FATE;

    if (state->is_dead)
        return;
    /* A state that is alone is measured when company comes. */
    if (set->count == 1)
        es_state_measure(arena, set->items[0]);
    if (set->count)
        es_state_measure(arena, state);
    es_state **partner = nearest(set, state, &distance);
    if (!partner || !must_join(distance, set->count, limits)) {
        ES_PUSH(arena, set, state);
        return;
    }
    join(arena, *partner, state, false, NULL);
    if (distance == ES_SAME) {
        /* With fewer constraints, it may now be the same as another: so the branches of a nest fold up. */
        es_state *joined = *partner;

        *partner = set->items[--set->count];
        es_states_add(arena, set, joined, limits);
    }
}

es_state *es_states_widen(es_arena *arena, es_states *seen, es_state *state, const es_term *iterations, bool hurries)
{
    es_disjunct_limits limits = hurries ? (es_disjunct_limits){0, 0, 4} : (es_disjunct_limits){0, 6, 10};
    es_distance distance = ES_IN_FATE;

    es_state_measure(arena, state);
    es_state **partner = nearest(seen, state, &distance);
    if (!partner || !must_join(distance, seen->count, limits)) {
        ES_PUSH(arena, seen, state);
        return state;
    }
    uint64_t before = es_state_digest(*partner);
    if (iterations && (mentions(*partner, iterations) || mentions(state, iterations)))
        iterations = NULL;
    join(arena, *partner, state, true, iterations);
    return es_state_digest(*partner) == before ? NULL : *partner;
}
