/* Evidence: the defects found on a path, what was assumed on it, and whether it can prove a defect. Owns `assumptions`,
 * `defects`, `may_be_infeasible` and `has_lost_flags`. */
#include "analysis/state/component.h"

static void copy(es_arena *arena, es_state *state, bool is_lasting)
{
    ES_COPY_SHARED_LIST(arena, &state->assumptions, is_lasting);
    ES_COPY_SHARED_LIST(arena, &state->defects, is_lasting);
}

static bool may_join_be_infeasible(const es_state *a, const es_state *b)
{
    /* The join may pair one path's exception with the other's defect, so it cannot prove that defect. */
    if (a->handler && a->partition_key.safety != b->partition_key.safety && !es_same_exceptions(a, b))
        return true;
    /* What is exact after a join holds on both paths, so one feasible path is enough, unless the other has defects. */
    if (a->may_be_infeasible != b->may_be_infeasible)
        return (a->may_be_infeasible ? a : b)->defects.count > 0;
    return a->may_be_infeasible;
}

static void join(const es_joining *how, es_state *into)
{
    const es_state *from = how->from;

    into->may_be_infeasible = may_join_be_infeasible(how->before, from);
    into->has_lost_flags |= from->has_lost_flags || into->partition_key.flags != from->partition_key.flags;
    ES_EACH(assumption, &from->assumptions)
        es_assumptions_add(how->arena, &into->assumptions, *assumption);
    ES_EACH(defect, &from->defects)
        es_defects_add(how->arena, &into->defects, *defect);
}

/* In a handler, two paths could take turns to set and to clear `may_be_infeasible`. So there it stays set. */
static void widen(const es_joining *how, es_state *into)
{
    join(how, into);
    into->may_be_infeasible |= how->before->may_be_infeasible && how->before->handler;
}

static bool equal(const es_state *a, const es_state *b)
{
    return a->may_be_infeasible == b->may_be_infeasible && a->has_lost_flags == b->has_lost_flags &&
           es_assumptions_equal(&a->assumptions, &b->assumptions) && es_defects_equal(&a->defects, &b->defects);
}

static void hash(const es_state *state, const es_changes *changes, es_partition_key *key)
{
    (void)changes;
    ES_EACH(defect, &state->defects)
        key->safety += es_stir(defect->kind, defect->is_swallowed + 2U * (defect->thrown.cause == ES_CAUSE_GUESS));
}

/* Callers inherit defects only with an exception. */
static void leave(es_arena *arena, es_state *state)
{
    (void)arena;
    if (!state->thrown.count)
        state->defects.count = 0;
}

static void inherit_defect(es_application *call, es_state *next, es_defect defect)
{
    defect.place = es_rewrite(call->terms, defect.place);
    defect.value = defect.place ? es_peek(next, defect.place) : NULL;
    defect.cause = call->trace(call, defect.cause);
    defect.thrown.trace = call->trace(call, defect.thrown.trace);
    if (!defect.place && call->caller->may_be_infeasible)
        es_assumptions_add(
            call->arena, &next->assumptions,
            (es_assumption){.kind = ES_ASSUMPTION_LOST, es_intern("what a callee acquires"), defect.cause, NULL});
    else if (!defect.place || es_is_observable(defect.place))
        es_defects_add(call->arena, &next->defects, defect);
}

static bool apply(es_application *call, es_state *next)
{
    ES_EACH(assumption, &call->callee->assumptions) {
        es_assumption mine = *assumption;

        mine.trace = call->trace(call, assumption->trace);
        es_assumptions_add(call->arena, &next->assumptions, mine);
    }
    if (call->callee->thrown.count) {
        next->may_be_infeasible |= call->callee->may_be_infeasible;
        ES_EACH(defect, &call->callee->defects)
            inherit_defect(call, next, *defect);
    }
    return true;
}

static void code(es_codec *c, es_state *state)
{
    ES_CODE_FLAGS(c, &state->may_be_infeasible, &state->has_lost_flags);
    ES_CODE_ARRAY(c, &state->assumptions, es_code_assumption);
    ES_CODE_ARRAY(c, &state->defects, es_code_defect);
}

static void print(const es_state_printer *printer, const es_state *state)
{
    ES_EACH(defect, &state->defects)
        es_buffer_printf(printer->out, "    breaks %s\n", defect->key);
    ES_EACH(assumption, &state->assumptions)
        es_buffer_printf(printer->out, "    assumes %s\n", printer->assumption_text(printer->arena, assumption));
}

const es_component es_evidence_component = {.name = "evidence",
                                            .copy = copy,
                                            .join = join,
                                            .widen = widen,
                                            .equal = equal,
                                            .hash = hash,
                                            .leave = leave,
                                            .apply = apply,
                                            .code = code,
                                            .print = print};
