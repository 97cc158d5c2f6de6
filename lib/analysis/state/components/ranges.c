/* Ranges of elements: those that may have been written, and those that surely hold copies. Owns `written` and
 * `carried`. */
#include "analysis/state/ranges.h"
#include "analysis/state/component.h"

static void copy(es_arena *arena, es_state *state, bool is_lasting)
{
    ES_COPY_SHARED_LIST(arena, &state->written, is_lasting);
    ES_COPY_SHARED_LIST(arena, &state->carried, is_lasting);
}

/* A number that is `before` and, one iteration later, `after`; NULL when the step is not constant. */
static const es_term *extrapolated(const es_joining *how, const es_term *before, const es_term *after)
{
    const es_term *step = how->iterations ? es_subtract(after, before) : es_any();

    return step->kind == ES_CONSTANT ? es_add(before, es_scale(how->iterations, step->n)) : NULL;
}

static bool is_no_further(const es_state *state, const es_term *bound, const es_term *other, bool is_lower)
{
    return bound == other || (is_lower ? es_is_ordered(state, bound, other) : es_is_ordered(state, other, bound));
}

/* A bound that holds on both paths; ANY when there is none. */
static const es_term *joined_bound(const es_joining *how, const es_term *mine, const es_term *theirs, bool is_lower,
                                   bool widens)
{
    const es_term *moving = extrapolated(how, mine, theirs);

    if (is_no_further(how->from, mine, theirs, is_lower))
        return mine;
    if (moving)
        return moving;
    return !widens && is_no_further(how->before, theirs, mine, is_lower) ? theirs : es_any();
}

/* The empty slice that a loop's first write is taken to have grown from. One that starts at `n - 1` goes down. */
static es_slice seed_of(const es_slice *first)
{
    const es_term *constant = first->low;

    while (constant->kind == ES_SUM)
        constant = constant->b;
    const es_term *start = constant->kind == ES_CONSTANT && constant->n < 0 ? first->high : first->low;
    return (es_slice){first->array, start, start};
}

static void join_written(const es_joining *how, es_state *into, bool widens)
{
    into->written = (es_slices){0};
    ES_EACH(mine, &how->before->written)
        if (!es_written_in(how->from, mine->array))
            ES_PUSH(how->arena, &into->written, *mine);
    ES_EACH(theirs, &how->from->written) {
        const es_slice *known = es_written_in(how->before, theirs->array);
        es_slice mine = known ? *known : extrapolated(how, theirs->low, theirs->high) ? seed_of(theirs) : *theirs;

        mine.low = joined_bound(how, mine.low, theirs->low, true, widens);
        mine.high = joined_bound(how, mine.high, theirs->high, false, widens);
        ES_PUSH(how->arena, &into->written, mine);
    }
}

static const es_carried *counterpart(const es_state *state, const es_carried *wanted)
{
    ES_EACH(carried, &state->carried)
        if (carried->to == wanted->to && carried->from == wanted->from && carried->type == wanted->type)
            return carried;
    return NULL;
}

/* Whether the statement says nothing on this path: there are no such elements, or there is no such block. */
static bool is_vacuous(const es_state *state, const es_carried *carried)
{
    const es_term *source = es_root(carried->from);

    return es_is_ordered(state, carried->count, es_constant(0)) ||
           (source->kind == ES_POINTEE && es_is_zero(&state->constraints, source->a));
}

static void join_pair(const es_joining *how, es_state *into, es_carried mine, const es_carried *theirs, bool widens)
{
    const es_term *moving = extrapolated(how, mine.count, theirs->count);

    mine.count = moving ? moving : joined_bound(how, mine.count, theirs->count, true, widens);
    if (theirs->limit)
        mine.limit = mine.limit ? joined_bound(how, mine.limit, theirs->limit, true, widens) : theirs->limit;
    mine.is_bitwise |= theirs->is_bitwise;
    if (es_is_exact(mine.count) && (!mine.limit || es_is_exact(mine.limit)))
        ES_PUSH(how->arena, &into->carried, mine);
}

static void join_carried(const es_joining *how, es_state *into, bool widens)
{
    into->carried = (es_carrieds){0};
    ES_EACH(mine, &how->before->carried) {
        const es_carried *theirs = counterpart(how->from, mine);

        if (theirs)
            join_pair(how, into, *mine, theirs, widens);
        else if (is_vacuous(how->from, mine))
            ES_PUSH(how->arena, &into->carried, *mine);
    }
    ES_EACH(theirs, &how->from->carried) {
        es_carried added = *theirs;

        if (counterpart(how->before, theirs))
            continue;
        if (widens || !is_vacuous(how->before, theirs))
            added.count = extrapolated(how, es_constant(0), theirs->count);
        if (added.count)
            ES_PUSH(how->arena, &into->carried, added);
    }
}

static void join(const es_joining *how, es_state *into)
{
    join_written(how, into, false);
    join_carried(how, into, false);
}

static void widen(const es_joining *how, es_state *into)
{
    join_written(how, into, true);
    join_carried(how, into, true);
}

static bool equal(const es_state *a, const es_state *b)
{
    ES_EACH(mine, &a->written) {
        const es_slice *theirs = es_written_in(b, mine->array);

        if (!theirs || theirs->low != mine->low || theirs->high != mine->high)
            return false;
    }
    ES_EACH(mine, &a->carried) {
        const es_carried *theirs = counterpart(b, mine);

        if (!theirs || theirs->count != mine->count || theirs->limit != mine->limit ||
            theirs->is_bitwise != mine->is_bitwise)
            return false;
    }
    return a->written.count == b->written.count && a->carried.count == b->carried.count;
}

static void hash(const es_state *state, const es_changes *changes, es_partition_key *key)
{
    (void)changes;
    ES_EACH(carried, &state->carried)
        key->values += es_stir(es_stir(carried->to->hash, carried->from->hash), carried->count->hash);
}

static const es_term *rewritten_number(es_rewriter *values, const es_term *number)
{
    const es_term *result = es_rewrite(values, number);

    return result && !es_is_exact(result) ? es_any() : result;
}

/* An array that gets another name is no longer exact, so it is never asked about. */
static void rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    ES_MOVE_ITEMS(arena, &state->written);
    ES_KEEP_IF(slice, &state->written, es_rewrite(places, slice->array) == slice->array);
    ES_EACH(slice, &state->written) {
        slice->low = rewritten_number(values, slice->low);
        slice->high = rewritten_number(values, slice->high);
    }
    ES_MOVE_ITEMS(arena, &state->carried);
    ES_EACH(carried, &state->carried) {
        carried->count = rewritten_number(values, carried->count);
        carried->limit = rewritten_number(values, carried->limit);
    }
    ES_KEEP_IF(carried, &state->carried,
               es_rewrite(places, carried->to) == carried->to && es_rewrite(places, carried->from) == carried->from &&
                   carried->count != es_any() && carried->limit != es_any());
}

static bool is_gone(const es_state *state, const es_term *place)
{
    return es_is_private_root(es_root(place)) && !es_state_find(state, es_root(place));
}

static void leave(es_arena *arena, es_state *state)
{
    ES_MOVE_ITEMS(arena, &state->written);
    ES_KEEP_IF(slice, &state->written, !is_gone(state, slice->array));
    ES_MOVE_ITEMS(arena, &state->carried);
    ES_KEEP_IF(carried, &state->carried, !is_gone(state, carried->to));
}

static void code_slice(es_codec *c, es_slice *slice)
{
    es_code_term(c, &slice->array);
    es_code_term(c, &slice->low);
    es_code_term(c, &slice->high);
}

static void code_carried(es_codec *c, es_carried *carried)
{
    es_code_term(c, &carried->to);
    es_code_term(c, &carried->from);
    es_code_term(c, &carried->count);
    es_code_term(c, &carried->limit);
    es_code_name(c, &carried->type);
    ES_CODE_FLAGS(c, &carried->is_bitwise);
}

static void code(es_codec *c, es_state *state)
{
    ES_CODE_ARRAY(c, &state->written, code_slice);
    ES_CODE_ARRAY(c, &state->carried, code_carried);
}

static void put(es_buffer *out, const char *label, const es_term *term)
{
    if (!term)
        return;
    es_buffer_puts(out, label);
    es_print_term(out, term);
}

static void print(const es_state_printer *printer, const es_state *state)
{
    ES_EACH(slice, &state->written) {
        put(printer->out, "    writes ", slice->array);
        put(printer->out, " from ", slice->low);
        put(printer->out, " below ", slice->high);
        es_buffer_putc(printer->out, '\n');
    }
    ES_EACH(carried, &state->carried) {
        put(printer->out, "    carries ", carried->count);
        put(printer->out, carried->type ? " elements from " : " bytes from ", carried->from);
        put(printer->out, " to ", carried->to);
        put(printer->out, ", intact below ", carried->limit);
        es_buffer_putc(printer->out, '\n');
    }
}

const es_component es_ranges_component = {.name = "ranges",
                                          .copy = copy,
                                          .join = join,
                                          .widen = widen,
                                          .equal = equal,
                                          .hash = hash,
                                          .rewrite = rewrite,
                                          .leave = leave,
                                          .code = code,
                                          .print = print};
