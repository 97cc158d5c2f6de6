/* Runs each operation on states over the table of components. */
#include "analysis/state/product.h"

#include "analysis/state/component.h"

/* The table of components; a new one goes last. The order matters in these ways:
 * - The path condition is first, so that an impossible outcome of a callee is refused before it has any effect.
 * - Lifetime adds the cells of new objects, whose values memory joins and whose flags escape sets.
 * - A callee's writes (history) land after its clobber (escape), and before it restores invariants or throws. */
#define COMPONENTS(ROW)              \
    ROW(es_path_condition_component) \
    ROW(es_lifetime_component)       \
    ROW(es_memory_component)         \
    ROW(es_escape_component)         \
    ROW(es_history_component)        \
    ROW(es_invariants_component)     \
    ROW(es_exceptions_component)     \
    ROW(es_evidence_component)       \
    ROW(es_ranges_component)

#define DECLARE(component) extern const es_component component;
#define ADDRESS(component) &component,

COMPONENTS(DECLARE)
const es_component *const es_components[] = {COMPONENTS(ADDRESS)};
const size_t es_component_count = ES_COUNT(es_components);

/* Calls one entry of each component that has it. Unrolled, since the analysis spends its time in these loops. */
#define UNROLLED _Pragma("GCC unroll 16")
#define EACH_COMPONENT(entry, ...)                                          \
    do {                                                                    \
        UNROLLED for (size_t at_ = 0; at_ < ES_COUNT(es_components); at_++) \
        {                                                                   \
            if (es_components[at_]->entry)                                  \
                es_components[at_]->entry(__VA_ARGS__);                     \
        }                                                                   \
    } while (0)

es_state *es_state_copy(es_arena *arena, const es_state *state)
{
    es_state *copy = es_arena_copy(arena, state, sizeof *state);

    EACH_COMPONENT(copy, arena, copy, false);
    return copy;
}

const es_state *es_state_lasting_copy(es_arena *arena, const es_state *state)
{
    es_state copy = *state;

    EACH_COMPONENT(copy, arena, &copy, true);
    return es_arena_share(arena, es_arena_copy(arena, &copy, sizeof copy), sizeof copy);
}

void es_state_join(es_arena *arena, es_state *into, const es_state *from)
{
    const es_state before = *into;
    const es_joining how = {arena, from, &before, NULL};

    EACH_COMPONENT(join, &how, into);
}

void es_state_widen(es_arena *arena, es_state *into, const es_state *from, const es_term *iterations)
{
    const es_state before = *into;
    const es_joining how = {arena, from, &before, iterations};

    for (size_t i = 0; i < ES_COUNT(es_components); i++)
        if (!es_components[i]->widen)
            es_components[i]->join(&how, into);
    EACH_COMPONENT(widen, &how, into);
}

bool es_state_equal(const es_state *a, const es_state *b)
{
    for (size_t i = 0; i < ES_COUNT(es_components); i++)
        if (!es_components[i]->equal(a, b))
            return false;
    return true;
}

/* The one simplification across components: a change that the path condition shows to have no effect is taken out of
 * memory, since a join may lose that condition. Returns the observable changes that remain. */
static es_changes reduce(es_arena *arena, es_state *state)
{
    es_changes changes = {0};
    uint32_t count = 0;

    ES_EACH(cell, &state->cells)
        if (!es_is_private_root(cell->root))
            es_cell_changes(arena, cell, &changes);
    for (uint32_t i = 0; i < changes.count; i++) {
        es_change change = changes.items[i];
        bool has_parts = i + 1 < changes.count && es_is_within(changes.items[i + 1].place, change.place);

        if (!has_parts && es_change_is_void(state, change))
            es_poke(arena, state, change.place, es_initial(change.place), false);
        else if (es_is_observable(change.place))
            changes.items[count++] = change;
    }
    changes.count = count;
    return changes;
}

void es_state_update_key(es_arena *arena, es_state *state)
{
    const es_changes changes = reduce(arena, state);

    state->partition_key = (es_partition_key){0};
    EACH_COMPONENT(hash, state, &changes, &state->partition_key);
}

void es_state_rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    EACH_COMPONENT(rewrite, arena, state, values, places);
}

void es_state_collect(es_state *state, uint32_t stamp, bool has_ended)
{
    EACH_COMPONENT(collect, state, stamp, has_ended);
}

void es_state_retire_ids(es_state *state, int64_t first_id)
{
    EACH_COMPONENT(retire_ids, state, first_id);
}

void es_state_leave(es_arena *arena, es_state *state)
{
    EACH_COMPONENT(leave, arena, state);
}

void es_state_trim(es_state *state)
{
    EACH_COMPONENT(trim, state);
}

es_state *es_state_apply(es_application *call)
{
    es_state *next = es_state_copy(call->arena, call->caller);

    for (size_t i = 0; i < ES_COUNT(es_components); i++)
        if (es_components[i]->apply && !es_components[i]->apply(call, next))
            return NULL;
    return next;
}

void es_state_code(es_codec *c, es_state *state)
{
    EACH_COMPONENT(code, c, state);
    es_code_u32(c, &state->uncoarsened);
    ES_CODE_FLAGS(c, &state->is_dead);
}

void es_state_print(const es_state_printer *printer, const es_state *state)
{
    EACH_COMPONENT(print, printer, state);
}
