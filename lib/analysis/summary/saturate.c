/* The coarsest guess at a summary, for a cycle of calls that is too costly to iterate. */
#include "analysis/summary/saturate.h"
#include "analysis/query/policy.h"
#include "analysis/state/alias.h"
#include "base/limits.h"

enum { ELSEWHERE = 63 };

/* All that a saturated summary keeps of a list of outcomes. */
typedef struct footprint {
    bool happens;
    uint64_t changed; /* one bit for each argument, and the bit ELSEWHERE */
    es_write history;
    es_state lists; /* thrown and assumptions */
} footprint;

static uint64_t sources_of(const es_term *place)
{
    uint64_t sources = 0;

    if (es_root(place)->kind != ES_POINTEE)
        return (uint64_t)1 << ELSEWHERE;
    for (const es_term *rest = es_reach_coarsely(es_root(place)->a); rest->kind == ES_POINTS_TO; rest = rest->b) {
        const es_term *base = rest->a->kind == ES_REACH ? rest->a->a : rest->a;

        if (base->kind == ES_ARGUMENT && base->n >= 0 && base->n < ELSEWHERE)
            sources |= (uint64_t)1 << base->n;
        else if (base->kind != ES_ADDRESS || es_is_observable(base->a))
            sources |= (uint64_t)1 << ELSEWHERE;
    }
    return sources;
}

static void add_outcomes(es_arena *arena, footprint *all, const es_outcomes *outcomes)
{
    ES_EACH(outcome, outcomes) {
        all->happens = true;
        ES_EACH(effect, &outcome->effects) {
            if (effect->change.place->flags & ES_HIDDEN)
                continue;
            all->changed |= sources_of(effect->change.place);
            if (effect->history.trace && (!all->history.trace || all->history.is_guessed))
                all->history =
                    (es_write){.trace = effect->history.trace, .id = 1, .is_guessed = effect->history.is_guessed};
        }
        ES_EACH(thrown, &outcome->state->thrown)
            es_thrown_add(arena, &all->lists.thrown, *thrown);
        ES_EACH(assumption, &outcome->state->assumptions)
            es_assumptions_add(arena, &all->lists.assumptions, *assumption);
    }
}

static void change(es_arena *arena, es_state *state, const es_term *place, const es_term *value, es_write history)
{
    es_targets targets;

    es_poke(arena, state, place, value, true);
    es_targets_of(place, &targets);
    for (uint32_t i = 0; i < targets.count; i++) {
        history.place = targets.items[i];
        ES_PUSH(arena, &state->writes, history);
    }
}

static es_state *state_of(es_analysis *analysis, es_arena *scratch, const es_function *function, const footprint *all)
{
    es_state *state = es_state_copy(scratch, &all->lists);
    const es_term *pointers = es_points_to(es_unknown_pointer());
    const es_type *result = es_type_of(analysis, function->result);

    for (uint32_t i = 0; i < function->parameters.count; i++)
        pointers = es_points_to_either(pointers, es_reach(es_argument(analysis, function, (int)i)));
    state->clobber = all->changed != 0;
    state->escaped = pointers;

    for (uint32_t i = 0; i < function->parameters.count && i < ELSEWHERE; i++)
        if (all->changed >> i & 1)
            change(scratch, state, es_deref(es_reach(es_argument(analysis, function, (int)i))), pointers, all->history);
    if (all->changed >> ELSEWHERE)
        change(scratch, state, es_world(), es_any(), all->history);
    if (state->thrown.count)
        return state;
    if (function->kind == ES_FUNCTION_CONSTRUCTOR || es_is_in_memory(result)) {
        const es_term *object =
            es_argument(analysis, function, function->kind == ES_FUNCTION_CONSTRUCTOR ? 0 : ES_RESULT_ARGUMENT);

        es_poke(scratch, state, es_deref(object), pointers, false);
    } else if (result && result->kind != ES_TYPE_VOID) {
        state->value = es_name_value(pointers, 1, es_type_flags(analysis, result->key));
    }
    return state;
}

static bool saturate(es_analysis *analysis, const es_function *function, const es_outcomes *previous, es_outcomes *next)
{
    es_arena scratch = {0};
    footprint all = {0};

    add_outcomes(&scratch, &all, previous);
    footprint before = all;
    add_outcomes(&scratch, &all, next);
    *next = (es_outcomes){0};
    if (all.happens) {
        es_state *state = state_of(analysis, &scratch, function, &all);

        es_outcomes_make(analysis->summaries, &scratch, &(es_states){&state, 1, 0}, (es_disjunct_limits){1, 1, 1},
                         next);
    }
    es_arena_free(&scratch);
    return all.happens != before.happens || all.changed != before.changed ||
           all.lists.thrown.count != before.lists.thrown.count ||
           !all.lists.assumptions.count != !before.lists.assumptions.count;
}

bool es_summary_saturate(es_analysis *analysis, const es_function *function, const es_summary *previous,
                         es_summary *next)
{
    bool has_grown = saturate(analysis, function, &previous->returns, &next->returns);

    has_grown |= saturate(analysis, function, &previous->throws, &next->throws);
    ES_EACH(assumption, &previous->assumptions)
        es_assumptions_add(analysis->summaries, &next->assumptions, *assumption);
    next->is_saturated = true;
    return has_grown || !previous->is_saturated || (next->assumptions.count && !previous->assumptions.count);
}

static uint32_t count_effects(const es_outcomes *outcomes)
{
    uint32_t count = 0;

    ES_EACH(outcome, outcomes)
        count += outcome->effects.count;
    return count;
}

const es_summary *es_summary_condensed(es_analysis *analysis, const es_function *function, const es_summary *summary)
{
    if (summary->is_saturated ||
        count_effects(&summary->returns) + count_effects(&summary->throws) <= ES_MOST_CONDENSED_EFFECTS)
        return summary;
    /* Every caller depends on the types in the signature, also one that finds the brief summary already made. */
    for (uint32_t i = 0; analysis->dependencies && i < function->parameters.count; i++)
        es_argument(analysis, function, (int)i);
    es_type_flags(analysis, function->result);
    if (summary->condensed)
        return summary->condensed;
    es_summary *condensed = es_arena_copy(analysis->summaries, summary, sizeof *condensed);
    es_outcomes dirty = {0};
    es_outcomes apart = {0};

    ES_EACH(outcome, &summary->throws) {
        es_outcomes *list = outcome->state->defects.count || !outcome->effects.count ? &apart : &dirty;

        ES_PUSH(analysis->summaries, list, *outcome);
    }
    if (count_effects(&condensed->returns) > ES_MOST_CONDENSED_EFFECTS / 2)
        saturate(analysis, function, &(es_outcomes){0}, &condensed->returns);
    saturate(analysis, function, &(es_outcomes){0}, &dirty);
    ES_EACH(outcome, &dirty)
        ES_PUSH(analysis->summaries, &apart, *outcome);
    condensed->throws = apart;
    return ((es_summary *)summary)->condensed = condensed;
}
