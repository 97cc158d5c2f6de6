/* The path condition: the ranges that the branches taken so far imply. Owns `constraints`. */
#include "analysis/state/component.h"

#include "base/limits.h"

#include <inttypes.h>

static void copy(es_arena *arena, es_state *state, bool is_lasting)
{
    ES_COPY_LIST(arena, &state->constraints, is_lasting);
}

static bool has_constraint(const es_path_condition *constraints, const es_term *term)
{
    ES_EACH(constraint, constraints)
        if (constraint->term == term)
            return true;
    return false;
}

/* Guesses that a lower bound which moved in one iteration moves as far in each. The next iteration checks the guess. */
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

static void join(const es_joining *how, es_state *into)
{
    into->constraints = join_constraints(how->arena, &into->constraints, &how->from->constraints, false, NULL);
}

static es_range negated(es_range range)
{
    return (es_range){range.high == INT64_MAX ? INT64_MIN : -range.high, INT64_MAX, 0, false};
}

static void widen(const es_joining *how, es_state *into)
{
    bool is_counted = how->iterations && es_state_mentions(into, how->iterations);
    const es_path_condition before = into->constraints;

    into->constraints =
        join_constraints(how->arena, &before, &how->from->constraints, true, is_counted ? how->iterations : NULL);
    /* Where ranges are followed, the end of a loop must be known whichever way round its test is stored. */
    for (uint32_t i = 0; is_counted && how->from->written.count && i < how->from->constraints.count; i++) {
        const es_constraint *after = &how->from->constraints.items[i];

        induce(how->arena, &into->constraints, es_scale(after->term, -1), negated(es_range_of(&before, after->term)),
               negated(after->range), how->iterations);
    }
}

static bool equal(const es_state *a, const es_state *b)
{
    const es_term *term = NULL;

    return a->constraints.count == b->constraints.count &&
           !es_constraints_missing(&a->constraints, &b->constraints, &term);
}

static void rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    es_path_condition constraints = state->constraints;

    (void)places;
    state->constraints = (es_path_condition){0};
    ES_EACH(constraint, &constraints) {
        const es_term *term = es_rewrite(values, constraint->term);

        if (term == constraint->term)
            ES_PUSH(arena, &state->constraints, *constraint);
        else if (es_is_exact(term))
            es_assume_range(arena, &state->constraints, term, constraint->range);
    }
}

static bool is_reachable(const es_term *term, uint32_t stamp, bool has_ended)
{
    if (!term || !(term->flags & ES_COLLECTABLE) || term->stamp == stamp)
        return true;
    /* While the function runs, the same MAYBE_CLOBBERED value may be read again. */
    if (es_is_private_root(term) || term->kind == ES_SYMBOL || term->kind == ES_ITERATIONS ||
        (term->kind == ES_MAYBE_CLOBBERED && term->n && has_ended))
        return false;
    return is_reachable(term->a, stamp, has_ended) && is_reachable(term->b, stamp, has_ended) &&
           is_reachable(term->c, stamp, has_ended);
}

static void collect(es_state *state, uint32_t stamp, bool has_ended)
{
    ES_KEEP_IF(constraint, &state->constraints, is_reachable(constraint->term, stamp, has_ended));
}

/* Keeps the first conditions, which select the path through the function, and the last, which select the exit. */
static void trim(es_state *state)
{
    es_path_condition *all = &state->constraints;

    if (all->count <= ES_MOST_OUTCOME_CONSTRAINTS)
        return;
    memmove(all->items + ES_MOST_OUTCOME_CONSTRAINTS / 2, all->items + all->count - ES_MOST_OUTCOME_CONSTRAINTS / 2,
            ES_MOST_OUTCOME_CONSTRAINTS / 2 * sizeof *all->items);
    all->count = ES_MOST_OUTCOME_CONSTRAINTS;
}

static bool apply(es_application *call, es_state *next)
{
    ES_EACH(constraint, &call->callee->constraints) {
        const es_term *term = es_difference(es_rewrite(call->terms, constraint->term), es_constant(0));

        if (!es_assume_range(call->arena, &next->constraints, term, constraint->range))
            return false;
    }
    return true;
}

/* A value that is the usual one takes no bytes. */
static void code_unless(es_codec *c, bool is_usual, int64_t usual, int64_t *value)
{
    if (!is_usual)
        es_code_signed(c, value);
    else if (!c->out)
        *value = usual;
}

static void code_constraint(es_codec *c, es_constraint *constraint)
{
    bool lacks_low = constraint->range.low == INT64_MIN;
    bool lacks_high = constraint->range.high == INT64_MAX;
    bool lacks_excluded = !constraint->range.excludes;

    es_code_term(c, &constraint->term);
    ES_CODE_FLAGS(c, &lacks_low, &lacks_high, &lacks_excluded);
    code_unless(c, lacks_low, INT64_MIN, &constraint->range.low);
    code_unless(c, lacks_high, INT64_MAX, &constraint->range.high);
    code_unless(c, lacks_excluded, 0, &constraint->range.excluded);
    if (!c->out)
        constraint->range.excludes = !lacks_excluded;
}

static void code(es_codec *c, es_state *state)
{
    ES_CODE_ARRAY(c, &state->constraints, code_constraint);
}

static void put_constraint(es_buffer *out, const es_constraint *constraint)
{
    es_buffer_puts(out, "    if ");
    es_print_term(out, constraint->term);
    if (constraint->range.low != INT64_MIN)
        es_buffer_printf(out, " >= %" PRId64, constraint->range.low);
    if (constraint->range.high != INT64_MAX)
        es_buffer_printf(out, " <= %" PRId64, constraint->range.high);
    if (constraint->range.excludes)
        es_buffer_printf(out, " != %" PRId64, constraint->range.excluded);
    es_buffer_putc(out, '\n');
}

static void print(const es_state_printer *printer, const es_state *state)
{
    ES_EACH(constraint, &state->constraints)
        put_constraint(printer->out, constraint);
}

const es_component es_path_condition_component = {.name = "path condition",
                                                  .copy = copy,
                                                  .join = join,
                                                  .widen = widen,
                                                  .equal = equal,
                                                  .rewrite = rewrite,
                                                  .collect = collect,
                                                  .trim = trim,
                                                  .apply = apply,
                                                  .code = code,
                                                  .print = print};
