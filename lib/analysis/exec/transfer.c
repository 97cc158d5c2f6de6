/* Turns stores, copies and callees' outcomes into statements about ranges of elements. */
#include "analysis/exec/transfer.h"

#include "analysis/state/lifetime.h"
#include "base/limits.h"

es_context_entry es_ranges_request(void)
{
    return (es_context_entry){es_undefined(), es_undefined()};
}

bool es_asks_for_ranges(const es_calling_context *calling_context)
{
    ES_EACH(entry, calling_context)
        if (entry->request == es_ranges_request().request)
            return true;
    return false;
}

static bool has_cells(const es_outcomes *outcomes)
{
    ES_EACH(outcome, outcomes)
        if (outcome->state->cells.count)
            return true;
    return false;
}

bool es_is_worth_ranges(const es_summary *summary)
{
    return summary->work < ES_MOST_REFINING_WORK && !summary->is_saturated &&
           (has_cells(&summary->returns) || has_cells(&summary->throws));
}

static es_slice slice_at(const es_run *run, const es_term *element)
{
    for (uint32_t i = run->windows.count; i > 0; i--)
        if (run->windows.items[i - 1].array == element->a)
            return run->windows.items[i - 1];
    return es_is_exact(element->b) ? (es_slice){element->a, element->b, es_add(element->b, es_constant(1))}
                                   : (es_slice){element->a, es_any(), es_any()};
}

void es_transfer_note_store(es_run *run, es_state *state, const es_term *target)
{
    const es_term *root = es_root(target);

    if (root->kind == ES_LOCAL)
        return;
    if (target == root)
        es_note_written(run->arena, state, (es_slice){root, es_any(), es_any()});
    if (target == es_block_life(root))
        es_forget_carried(run->arena, state, root);
    for (const es_term *part = target; part != root; part = part->a)
        if (es_is_index(part->b))
            es_note_written(run->arena, state, slice_at(run, part));
    /* When its symbol is forgotten, such a write moves to the places that the symbol may point to. */
    if (root->kind == ES_POINTEE && root->a->kind == ES_SYMBOL)
        for (const es_term *rest = es_points_to(root->a); rest->kind == ES_POINTS_TO; rest = rest->b)
            es_transfer_note_store(run, state, es_deref(es_offset(rest->a, es_any())));
}

/* The element of a whole block that `place` lies in; NULL when there is none. */
static const es_term *element_around(const es_term *place)
{
    while (place->kind == ES_PART && place->a->kind == ES_PART)
        place = place->a;
    return place->kind == ES_PART && es_is_index(place->b) && es_is_exact(place->a) ? place : NULL;
}

const es_term *es_transfer_spared(const es_run *run, const es_state *state, const es_term *target)
{
    const es_term *element = element_around(target);

    return element && element->a->kind == ES_FRESH && es_is_ordered(state, es_constant(1), slice_at(run, element).low)
               ? es_part(element->a, es_constant(0))
               : NULL;
}

/* Whether `element` lies below all that has been written in its block. */
static bool is_below_writes(const es_state *state, const es_term *element)
{
    const es_slice *written = element->a->kind == ES_POINTEE ? es_written_in(state, element->a) : NULL;

    return written && es_is_ordered(state, es_add(element->b, es_constant(1)), written->low) &&
           es_object_base(es_peek(state, element->a)) == es_initial(element->a);
}

/* Whether `block` is an array of objects of another class that the object of `field` points to. None of them can be
 * that field, and one that held its own container would own itself. */
static bool is_array_of_owner(const es_run *run, const es_term *block, const es_term *field)
{
    if (block->kind != ES_POINTEE || block->a->kind != ES_INITIAL || block->a->a->kind != ES_PART ||
        block->a->a->a != field->a || es_is_index(field->b))
        return false;
    const es_type *element = es_declared_type(run, es_part(block, es_constant(0)));

    return element && element->kind == ES_TYPE_CLASS && element != field->b->slot->owner;
}

const es_term *es_transfer_read(const es_run *run, const es_state *state, const es_term *place, es_name type)
{
    const es_term *element = es_is_exact(place) && es_is_shared(place) ? element_around(place) : NULL;

    if (!element || !state->writes.count)
        return es_read(state, place, type);
    es_state *view = es_state_copy(run->arena, state);
    bool is_untouched = is_below_writes(state, element);

    if (is_untouched)
        es_state_forget(view, element->a);
    ES_KEEP_IF(write, &view->writes,
               (es_is_life(place) || !es_is_life(write->place)) &&
                   !(is_untouched && es_root(write->place) == element->a) &&
                   !is_array_of_owner(run, es_root(write->place), place));
    return es_read(view, place, type);
}

typedef struct unwrapping {
    es_rewriter rewriter;
    const es_state *state;
} unwrapping;

static const es_term *unwrapped_index(es_rewriter *rewriter, const es_term *term)
{
    const es_state *state = ((unwrapping *)rewriter)->state;

    if (term->kind != ES_MAYBE_CLOBBERED)
        return NULL;
    ES_EACH(slice, &state->written)
        if (term->op == 64 && term->flags & ES_HAS_ITERATIONS && es_is_ordered(state, term->a, slice->high) &&
            es_is_at_least(&state->constraints, term->a, 0))
            return term->a;
    return term;
}

const es_term *es_transfer_unwrapped(const es_state *state, const es_term *condition)
{
    unwrapping each = {{.replace = unwrapped_index, .mask = ES_HAS_MAYBE_CLOBBERED}, state};

    return es_rewrite(&each.rewriter, condition);
}

void es_transfer_note_value(es_run *run, es_state *state, const es_term *place, const es_term *value, es_name type)
{
    value = es_unclobbered(value);
    if (!type || value->kind != ES_INITIAL || es_is_private_root(es_root(value->a)))
        return;
    es_carried transfer = {place, value->a, es_constant(1), .type = es_is_byte(type) ? NULL : type, .is_bitwise = true};

    if (es_trace_to_entry(state, &transfer))
        es_note_carried(run->arena, state, transfer);
}

bool es_transfer_of_call(const es_state *state, const es_invocation *call, es_carried *out)
{
    const es_function *callee = call->callee;

    if ((callee->special != ES_SPECIAL_COPY && callee->special != ES_SPECIAL_MOVE) || call->count != 2)
        return false;
    *out =
        (es_carried){es_deref(call->arguments[0]), es_deref(call->arguments[1]), es_constant(1), .type = callee->owner};
    return es_trace_to_entry(state, out);
}

void es_transfer_open_window(es_run *run, const es_term *first, const es_term *count)
{
    if (es_is_element(first))
        ES_PUSH(run->arena, &run->windows,
                (es_slice){first->a, first->b, es_is_exact(count) ? es_add(first->b, count) : es_any()});
}

/* An index into one of the callee's arrays, whose first element is the caller's `start`. */
static const es_term *callers_index(es_rewriter *terms, const es_term *start, const es_term *index)
{
    const es_term *sum = es_add(start->b, es_unclobbered(es_difference(es_rewrite(terms, index), es_constant(0))));

    return es_is_exact(index) && es_is_exact(sum) ? sum : es_any();
}

static bool callers_slice(es_rewriter *terms, const es_slice *theirs, es_slice *out)
{
    const es_term *start = es_rewrite(terms, es_part(theirs->array, es_constant(0)));

    if (!es_is_element(start))
        return false;
    *out = (es_slice){start->a, callers_index(terms, start, theirs->low), callers_index(terms, start, theirs->high)};
    return true;
}

void es_transfer_open_callee_window(es_run *run, const es_state *outcome, const es_term *place, es_rewriter *terms)
{
    for (; place->kind == ES_PART; place = place->a) {
        const es_slice *written = es_is_index(place->b) ? es_written_in(outcome, place->a) : NULL;
        es_slice window;

        if (written && callers_slice(terms, written, &window))
            ES_PUSH(run->arena, &run->windows, window);
    }
}

/* Whether the callee has written to the caller's `block` under another name than `own`. It took the two for different
 * blocks, so the order of the writes is not known. */
static bool is_written_by_alias(const es_application *call, const es_term *own, const es_term *block)
{
    ES_EACH(cell, &call->callee->cells) {
        es_targets targets;

        if (es_is_private_root(cell->root) || cell->root == es_root(own))
            continue;
        es_targets_of(es_rewrite(call->terms, es_part(cell->root, es_any())), &targets);
        for (uint32_t i = 0; i < targets.count; i++)
            if (es_is_within(targets.items[i], block) || es_is_within(block, targets.items[i]))
                return true;
    }
    return false;
}

static void apply_carried(const es_application *call, es_state *next, const es_carried *theirs)
{
    const es_term *start = es_rewrite(call->terms, es_part(theirs->to->a, es_constant(0)));
    es_carried mine = *theirs;

    mine.to = es_rewrite(call->terms, theirs->to);
    mine.from = es_rewrite(call->terms, theirs->from);
    mine.count = es_unclobbered(es_difference(es_rewrite(call->terms, theirs->count), es_constant(0)));
    if (!es_is_element(start) || !es_is_element(mine.from) || is_written_by_alias(call, theirs->to, start->a) ||
        is_written_by_alias(call, theirs->from, mine.from->a) || !es_trace_to_entry(call->caller, &mine))
        return;
    mine.limit = theirs->limit ? callers_index(call->terms, start, theirs->limit) : NULL;
    if (mine.limit != es_any())
        es_note_carried(call->arena, next, mine);
}

void es_transfer_apply(const es_application *call, es_state *next)
{
    /* The callee's new blocks, and what a destructor destroys, come with no writes to replay. */
    ES_EACH(theirs, &call->callee->written) {
        es_slice mine;

        if (callers_slice(call->terms, theirs, &mine))
            es_note_written(call->arena, next, mine);
    }
    ES_EACH(theirs, &call->callee->carried)
        apply_carried(call, next, theirs);
}
