/* Declared invariants: which are half updated, and which have been restored. Owns `open_updates` and `restored`. */
#include "analysis/state/component.h"

#include "base/limits.h"

static void copy(es_arena *arena, es_state *state, bool is_lasting)
{
    ES_COPY_LIST(arena, &state->open_updates, is_lasting);
    ES_COPY_SHARED_LIST(arena, &state->restored, is_lasting);
}

static bool has_update(const es_state *state, const es_open_update *wanted)
{
    ES_EACH(update, &state->open_updates)
        if (es_updates_share_field(update, wanted) && update->trace == wanted->trace)
            return true;
    return false;
}

/* An update that is open on either path stays open. Each site that began it is kept, since a throw is judged by what
 * follows that site. */
static void join(const es_joining *how, es_state *into)
{
    ES_EACH(theirs, &how->from->open_updates) {
        uint32_t sites = 0;

        ES_EACH(mine, &into->open_updates)
            sites += es_updates_share_field(mine, theirs);
        if (sites < ES_MOST_OPEN_UPDATE_SITES && !has_update(into, theirs))
            ES_PUSH(how->arena, &into->open_updates, *theirs);
    }
    /* A union: an intersection would leave a caller's update open on a path whose condition the join has lost, and that
     * path may be impossible. The union can only hide a defect, never invent one. */
    ES_EACH(invariant, &how->from->restored)
        es_state_add_restored(how->arena, into, *invariant);
}

static bool equal(const es_state *a, const es_state *b)
{
    ES_EACH(update, &b->open_updates)
        if (!has_update(a, update))
            return false;
    ES_EACH(invariant, &b->restored)
        if (!es_state_has_restored(a, *invariant))
            return false;
    return a->open_updates.count == b->open_updates.count && a->restored.count == b->restored.count;
}

/* Paths stay apart by the count of each declared pair, and by each open field, however many sites wrote it. */
static void hash(const es_state *state, const es_changes *changes, es_partition_key *key)
{
    ES_EACH(change, changes)
        if (change->place->kind == ES_PART && !es_is_index(change->place->b) && change->place->b->slot->pair)
            key->safety += es_stir(change->place->b->hash, change->value->kind == ES_SUM ? change->value->b->hash : 1);
    ES_EACH(update, &state->open_updates) {
        const es_open_update *first = state->open_updates.items;

        while (!es_updates_share_field(first, update))
            first++;
        if (first == update)
            key->safety += es_stir(update->membership.invariant + 1, update->membership.field);
    }
}

static void rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    (void)arena;
    (void)values;
    ES_EACH(update, &state->open_updates)
        update->place = es_rewrite(places, update->place);
}

/* Callers learn of the invariants that were restored and not opened again. */
static void leave(es_arena *arena, es_state *state)
{
    ES_MOVE_ITEMS(arena, &state->restored);
    ES_EACH(update, &state->open_updates)
        ES_KEEP_IF(invariant, &state->restored, *invariant != update->membership.invariant);
    state->open_updates.count = 0;
}

static bool apply(es_application *call, es_state *next)
{
    ES_EACH(invariant, &call->callee->restored)
        call->restore_invariant(call, next, *invariant);
    return true;
}

static void code(es_codec *c, es_state *state)
{
    ES_CODE_ARRAY(c, &state->restored, es_code_u32);
}

const es_component es_invariants_component = {.name = "invariants",
                                              .copy = copy,
                                              .join = join,
                                              .equal = equal,
                                              .hash = hash,
                                              .rewrite = rewrite,
                                              .leave = leave,
                                              .apply = apply,
                                              .code = code};
