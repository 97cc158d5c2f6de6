/* Keeps the written slices and the carried elements of a state up to date. */
#include "analysis/state/ranges.h"

#include "base/limits.h"

const es_slice *es_written_in(const es_state *state, const es_term *array)
{
    ES_EACH(slice, &state->written)
        if (slice->array == array)
            return slice;
    return NULL;
}

static const es_term *lower(const es_state *state, const es_term *a, const es_term *b)
{
    return es_is_ordered(state, a, b) ? a : es_is_ordered(state, b, a) ? b : es_any();
}

static const es_term *higher(const es_state *state, const es_term *a, const es_term *b)
{
    return es_is_ordered(state, b, a) ? a : es_is_ordered(state, a, b) ? b : es_any();
}

static bool is_apart(const es_state *state, const es_slice *slice, const es_term *first, const es_term *count)
{
    return es_is_ordered(state, slice->high, first->b) || es_is_ordered(state, es_add(first->b, count), slice->low);
}

static void limit_carried(es_arena *arena, es_state *state, const es_slice *slice)
{
    ES_MOVE_ITEMS(arena, &state->carried);
    ES_EACH(carried, &state->carried)
        if (carried->to->a == slice->array && !is_apart(state, slice, carried->to, carried->count))
            carried->limit = carried->limit ? lower(state, carried->limit, slice->low) : slice->low;
    ES_KEEP_IF(carried, &state->carried,
               !carried->limit || (es_is_exact(carried->limit) && carried->limit != carried->to->b));
}

void es_note_written(es_arena *arena, es_state *state, es_slice slice)
{
    if (!es_is_tracked_array(slice.array))
        return;
    limit_carried(arena, state, &slice);
    ES_MOVE_ITEMS(arena, &state->written);
    ES_EACH(known, &state->written) {
        if (known->array != slice.array)
            continue;
        known->low = lower(state, known->low, slice.low);
        known->high = higher(state, known->high, slice.high);
        return;
    }
    ES_PUSH(arena, &state->written, slice);
}

void es_forget_carried(es_arena *arena, es_state *state, const es_term *root)
{
    ES_MOVE_ITEMS(arena, &state->carried);
    ES_KEEP_IF(carried, &state->carried, carried->to->a != root);
}

/* For a second reallocation, whose source the first has filled. */
static bool trace_through_block(const es_state *state, es_carried *transfer)
{
    const es_cell *block = es_state_find(state, transfer->from->a);

    ES_EACH(earlier, &state->carried) {
        if (!block || block->is_exposed || earlier->to != transfer->from || earlier->type != transfer->type ||
            earlier->limit || !es_is_ordered(state, transfer->count, earlier->count))
            continue;
        transfer->from = earlier->from;
        transfer->is_bitwise |= earlier->is_bitwise;
        return true;
    }
    return false;
}

bool es_trace_to_entry(const es_state *state, es_carried *transfer)
{
    if (!es_is_element(transfer->to) || !es_is_element(transfer->from) || !es_is_exact(transfer->count) ||
        !es_is_tracked_array(transfer->to->a) || !es_is_tracked_array(transfer->from->a))
        return false;
    const es_term *array = transfer->from->a;
    const es_slice *written = es_written_in(state, array);

    if (es_is_private_root(es_root(array)))
        return trace_through_block(state, transfer);
    /* A write around the array, or to another member of its union, replaces the base. */
    return es_object_base(es_peek(state, array)) == es_initial(array) &&
           (!written || is_apart(state, written, transfer->from, transfer->count));
}

static bool is_continued_by(const es_state *state, const es_carried *known, const es_carried *next)
{
    return known->to->a == next->to->a && known->from->a == next->from->a && known->type == next->type &&
           !known->limit &&
           es_is_zero(&state->constraints, es_subtract(es_add(known->to->b, known->count), next->to->b)) &&
           es_is_zero(&state->constraints, es_subtract(es_add(known->from->b, known->count), next->from->b));
}

void es_note_carried(es_arena *arena, es_state *state, es_carried transfer)
{
    const es_term *block = transfer.to->a;

    if ((block->kind != ES_FRESH && block->kind != ES_POINTEE) || block == es_root(transfer.from))
        return;
    ES_MOVE_ITEMS(arena, &state->carried);
    ES_EACH(known, &state->carried) {
        if (!is_continued_by(state, known, &transfer))
            continue;
        known->count = es_add(known->count, transfer.count);
        known->limit = transfer.limit;
        known->is_bitwise |= transfer.is_bitwise;
        return;
    }
    ES_KEEP_IF(known, &state->carried, known->to != transfer.to);
    if (state->carried.count < ES_MOST_CARRIED_RANGES)
        ES_PUSH(arena, &state->carried, transfer);
}
