/* Lifetime: which objects the function has created, and whether it still has to release them. Owns the slots LIFE,
 * ALIVE and BUILT, decides which FRESH cells exist, and owns their `origin`, `resource`, `is_maybe_held` and `is_lost`.
 */
#include "analysis/state/lifetime.h"
#include "analysis/state/component.h"

const es_term *es_held_block(void)
{
    return es_store_term(es_undefined(), es_builtin(ES_SLOT_LIFE), es_constant(ES_LIFE_HELD));
}

bool es_is_freed(const es_state *state, const es_term *place)
{
    if (es_root(place)->kind == ES_POINTEE &&
        es_is_constant(es_peek(state, es_block_life(es_root(place))), ES_LIFE_ENDED))
        return true;
    for (; place->kind == ES_PART; place = place->a)
        if (es_is_constant(es_peek(state, es_object_life(place)), ES_LIFE_ENDED))
            return true;
    return false;
}

const es_term *es_count_since_entry(const es_state *state, const es_term *count)
{
    return es_subtract(es_peek(state, count), es_project(es_initial(count->a), count->b));
}

bool es_is_surplus(const es_state *state, const es_term *change)
{
    if (!es_is_exact(change) || es_is_zero(&state->constraints, change))
        return false;
    return es_is_at_least(&state->constraints, change, 1) || es_is_at_least(NULL, change, 0);
}

es_changes es_state_effects(es_arena *arena, const es_state *state)
{
    es_changes changes = {0};
    es_changes releases = {0};

    ES_EACH(cell, &state->cells)
        if (!es_is_private_root(cell->root))
            es_cell_changes(arena, cell, &changes);
    ES_EACH(change, &changes)
        if (es_is_block_life(change->place))
            ES_PUSH(arena, &releases, *change);
    ES_KEEP_IF(change, &changes, !es_is_block_life(change->place));
    ES_EACH(release, &releases)
        ES_PUSH(arena, &changes, *release);
    return changes;
}

static void join(const es_joining *how, es_state *into)
{
    ES_EACH(mine, &into->cells) {
        if (mine->root->kind != ES_FRESH)
            continue;
        const es_cell *theirs = es_state_find(how->from, mine->root);

        mine->is_maybe_held |= theirs ? theirs->is_maybe_held : !mine->is_lost;
        mine->is_lost &= !theirs || theirs->is_lost;
    }
    ES_EACH(theirs, &how->from->cells) {
        if (theirs->root->kind != ES_FRESH || es_state_find(into, theirs->root))
            continue;
        es_cell *mine = es_state_cell(how->arena, into, theirs->root);

        *mine = *theirs;
        mine->is_maybe_held |= !theirs->is_lost;
    }
}

static bool has_objects_of(const es_state *state, const es_state *other)
{
    ES_EACH(theirs, &other->cells) {
        const es_cell *mine = theirs->root->kind == ES_FRESH ? es_state_find(state, theirs->root) : theirs;

        if (!mine || mine->is_lost != theirs->is_lost || mine->is_maybe_held != theirs->is_maybe_held ||
            mine->resource != theirs->resource)
            return false;
    }
    return true;
}

static bool equal(const es_state *a, const es_state *b)
{
    return has_objects_of(a, b) && has_objects_of(b, a);
}

static void hash(const es_state *state, const es_changes *changes, es_partition_key *key)
{
    ES_EACH(cell, &state->cells)
        if (cell->root->kind == ES_FRESH && !cell->has_escaped &&
            es_is_constant(es_project(cell->value, es_builtin(ES_SLOT_LIFE)), ES_LIFE_HELD))
            *(cell->is_lost ? &key->safety : &key->resources) += cell->root->hash;
    ES_EACH(change, changes)
        if (es_is_life(change->place))
            key->flags += es_stir(change->place->hash, change->value->hash);
}

bool es_is_held(const es_cell *cell)
{
    const es_term *life = es_block_mark(cell, ES_SLOT_LIFE);

    return life && !cell->has_escaped && !cell->is_published && es_is_constant(life, ES_LIFE_HELD);
}

void es_doubt_held(es_state *state, const es_term *value)
{
    ES_EACH_FRESH(cell, state, value) {
        if (!cell->is_maybe_held) {
            cell->is_maybe_held = true;
            es_doubt_held(state, cell->value);
        }
    }
}

void es_doubt_inexact(es_state *state, const es_term *value)
{
    if (!value || !(value->flags & ES_HAS_FRESH) || value->kind == ES_ADDRESS)
        return;
    if (value->kind == ES_POINTS_TO) {
        es_doubt_held(state, value);
        return;
    }
    es_doubt_inexact(state, value->a);
    es_doubt_inexact(state, value->c);
}

void es_doubt_elements(es_state *state, const es_term *value)
{
    if (!value || !(value->flags & ES_HAS_FRESH) || value->kind == ES_ADDRESS)
        return;
    if (value->kind == ES_POINTS_TO ||
        ((value->kind == ES_PUSHED || value->kind == ES_APPENDED) && es_size(value)->kind != ES_CONSTANT)) {
        es_doubt_held(state, value);
        return;
    }
    es_doubt_elements(state, value->a);
    es_doubt_elements(state, value->c);
}

/* A resource that is held but unreachable has leaked. Its cell stays, as the evidence. */
static void collect(es_state *state, uint32_t stamp, bool has_ended)
{
    (void)has_ended;
    ES_EACH(cell, &state->cells) {
        cell->is_lost = cell->root->kind == ES_FRESH && cell->root->stamp != stamp && es_is_held(cell);
        if (cell->is_lost)
            cell->value = es_held_block();
    }
}

/* A leak in an iteration that completes is not caused by an exception, unless a handler swallowed one. */
static void retire_ids(es_state *state, int64_t first_id)
{
    ES_KEEP_IF(cell, &state->cells, !cell->is_lost || cell->root->n < first_id || state->swallowed);
}

/* The objects that the callee created become the caller's. */
static bool apply(es_application *call, es_state *next)
{
    ES_EACH(cell, &call->callee->cells) {
        if (cell->root->kind != ES_FRESH)
            continue;
        es_cell mine = *cell;

        mine.is_published = false;
        mine.root = es_rewrite(call->terms, cell->root);
        mine.value = es_rewrite(call->terms, cell->value);
        mine.origin = cell->origin ? call->trace(call, cell->origin) : NULL;
        *es_state_cell(call->arena, next, mine.root) = mine;
    }
    return true;
}

const es_component es_lifetime_component = {.name = "lifetime",
                                            .join = join,
                                            .equal = equal,
                                            .hash = hash,
                                            .collect = collect,
                                            .retire_ids = retire_ids,
                                            .apply = apply};
