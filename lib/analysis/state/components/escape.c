/* Escape: what code that the analysis cannot see may hold, and when such code last ran. Owns `escaped`, `clobber`, and
 * the cells' `has_escaped`, `is_exposed` and `is_published`. */
#include "analysis/state/alias.h"
#include "analysis/state/component.h"

static unsigned flags_of(const es_cell *cell)
{
    return cell ? cell->has_escaped + 2U * cell->is_exposed + 4U * cell->is_published : 0;
}

static void join(const es_joining *how, es_state *into)
{
    const es_state *from = how->from;

    ES_EACH(theirs, &from->cells) {
        es_cell *mine = flags_of(theirs) ? es_state_find(into, theirs->root) : NULL;

        if (mine) {
            mine->has_escaped |= theirs->has_escaped;
            mine->is_exposed |= theirs->is_exposed;
            mine->is_published |= theirs->is_published;
        }
    }
    into->clobber = es_id_join(into->clobber, from->clobber);
    if (from->escaped)
        into->escaped = into->escaped ? es_points_to_either(into->escaped, from->escaped) : from->escaped;
}

static bool has_flags_of(const es_state *state, const es_state *other)
{
    ES_EACH(theirs, &other->cells)
        if (flags_of(theirs) && flags_of(theirs) != flags_of(es_state_find(state, theirs->root)))
            return false;
    return true;
}

static bool equal(const es_state *a, const es_state *b)
{
    return a->escaped == b->escaped && !a->clobber == !b->clobber && has_flags_of(a, b) && has_flags_of(b, a);
}

static void rewrite(es_arena *arena, es_state *state, es_rewriter *values, es_rewriter *places)
{
    (void)arena;
    (void)values;
    state->escaped = es_rewrite(places, state->escaped);
}

static void retire_ids(es_state *state, int64_t first_id)
{
    es_id_retire(&state->clobber, first_id);
}

static bool apply(es_application *call, es_state *next)
{
    const es_state *callee = call->callee;

    if (callee->escaped)
        es_let_escape(next, es_rewrite(call->terms, callee->escaped), callee->clobber != 0);
    if (callee->clobber)
        es_clobber(next, call->id);
    return true;
}

static void code(es_codec *c, es_state *state)
{
    es_code_term(c, &state->escaped);
    es_code_signed(c, &state->clobber);
}

static void print(const es_state_printer *printer, const es_state *state)
{
    if (state->escaped)
        es_print_term_line(printer->out, "    keeps ", state->escaped);
}

const es_component es_escape_component = {.name = "escape",
                                          .join = join,
                                          .equal = equal,
                                          .rewrite = rewrite,
                                          .retire_ids = retire_ids,
                                          .apply = apply,
                                          .code = code,
                                          .print = print};
