/* Chooses which states of a bounded set to join or widen. */
#include "analysis/state/merge.h"

#include "analysis/state/coarsen.h"
#include "base/limits.h"

/* A scale, from near to far. States that are the SAME lose nothing by being joined. */
typedef enum es_distance { ES_SAME, ES_IN_VALUES, ES_IN_SHAPE, ES_IN_FLAGS, ES_IN_SAFETY } es_distance;

/* Both partition keys must be current. */
static es_distance distance_between(const es_state *a, const es_state *b)
{
    const es_term *mine = NULL;
    const es_term *theirs = NULL;

    if (a->partition_key.safety != b->partition_key.safety)
        return ES_IN_SAFETY;
    if (a->partition_key.flags != b->partition_key.flags)
        return ES_IN_FLAGS;
    if (a->partition_key.resources != b->partition_key.resources ||
        a->partition_key.changed != b->partition_key.changed)
        return ES_IN_SHAPE;
    if (a->partition_key.values != b->partition_key.values)
        return ES_IN_VALUES;
    uint32_t here = es_constraints_missing(&a->constraints, &b->constraints, &mine);
    uint32_t there = es_constraints_missing(&b->constraints, &a->constraints, &theirs);
    if (!here && !there)
        return ES_SAME;
    if (!es_same_exceptions(a, b))
        return ES_IN_VALUES;
    return !here || !there || (here == 1 && there == 1 && mine == theirs) ? ES_SAME : ES_IN_VALUES;
}

/* The member nearest to `state`, the last one in a tie; NULL in an empty set. */
static es_state **nearest(const es_states *set, const es_state *state, es_distance *distance)
{
    es_state **best = NULL;

    ES_EACH(member, set) {
        es_distance apart = distance_between(*member, state);

        if (!best || apart <= *distance) {
            best = member;
            *distance = apart;
        }
    }
    return best;
}

static bool must_join(es_distance distance, uint32_t count, es_disjunct_limits limits)
{
    return distance == ES_SAME || count >= (distance == ES_IN_VALUES   ? limits.values
                                            : distance == ES_IN_SAFETY ? limits.safety
                                                                       : limits.shape);
}

static void join_into(es_arena *arena, es_state *into, const es_state *from)
{
    es_state_join(arena, into, from);
    es_coarsen_joined(arena, into);
    es_state_update_key(arena, into);
}

/* Makes room by joining the two members that are nearest, if they are nearer than `distance`. */
static bool join_nearer_pair(es_arena *arena, es_states *set, es_distance distance)
{
    es_state **into = NULL;
    es_state **from = NULL;

    for (uint32_t i = 1; i < set->count && distance > ES_IN_VALUES; i++) {
        es_distance apart = distance;
        es_state **partner = nearest(&(es_states){set->items, i, 0}, set->items[i], &apart);

        if (apart < distance) {
            distance = apart;
            into = partner;
            from = &set->items[i];
        }
    }
    if (!into)
        return false;
    join_into(arena, *into, *from);
    *from = set->items[--set->count];
    return true;
}

void es_states_add(es_arena *arena, es_states *set, es_state *state, es_disjunct_limits limits)
{
    es_distance distance = ES_IN_SAFETY;

    if (state->is_dead)
        return;
    /* Partition keys are computed lazily: a single state needs none. */
    if (set->count == 1)
        es_state_update_key(arena, set->items[0]);
    if (set->count)
        es_state_update_key(arena, state);
    es_state **partner = nearest(set, state, &distance);
    if (!partner || !must_join(distance, set->count, limits) ||
        (distance >= ES_IN_FLAGS && join_nearer_pair(arena, set, distance))) {
        ES_PUSH(arena, set, state);
        return;
    }
    join_into(arena, *partner, state);
    if (distance == ES_SAME) {
        /* The join has fewer constraints, so it may now match another member. This reunites nested branches. */
        es_state *joined = *partner;

        *partner = set->items[--set->count];
        es_states_add(arena, set, joined, limits);
    }
}

es_state *es_states_widen(es_arena *arena, es_states *seen, es_state *state, const es_term *iterations, bool is_coarse)
{
    return es_states_widen_within(arena, seen, state, iterations,
                                  is_coarse ? (es_disjunct_limits){ES_DISJUNCTS_COARSE_WIDENING}
                                            : (es_disjunct_limits){ES_DISJUNCTS_WIDENING});
}

es_state *es_states_widen_within(es_arena *arena, es_states *seen, es_state *state, const es_term *iterations,
                                 es_disjunct_limits limits)
{
    es_distance distance = ES_IN_SAFETY;

    es_state_update_key(arena, state);
    es_state **partner = nearest(seen, state, &distance);
    if (!partner || !must_join(distance, seen->count, limits)) {
        ES_PUSH(arena, seen, state);
        return state;
    }
    const es_state *before = es_state_copy(arena, *partner);
    if (iterations && (es_state_mentions(*partner, iterations) || es_state_mentions(state, iterations)))
        iterations = NULL;
    es_state_widen(arena, *partner, state, iterations);
    es_state_update_key(arena, *partner);
    return es_state_equal(*partner, before) ? NULL : *partner;
}
