/* Finds the functions that a class's `reserve` shows to reallocate, and replaces their effects by an assumption. */
#include "analysis/exec/reserving.h"

#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"

static bool calls(const es_function *caller, const es_function *callee)
{
    ES_EACH(block, &caller->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->op == ES_OP_CALL && instruction->call->callee == callee->key)
                return true;
    return false;
}

static bool acquires(const es_summary *summary)
{
    ES_EACH(outcome, &summary->returns)
        ES_EACH(cell, &outcome->state->cells)
            if (cell->root->kind == ES_FRESH)
                return true;
    return false;
}

/* Whether it takes a number and returns nothing. */
static bool has_shape_of_reserve(const es_run *run, const es_function *body)
{
    if (body->kind != ES_FUNCTION_METHOD || body->parameters.count != 2)
        return false;
    const es_type *result = es_type_of(run->analysis, body->result);
    const es_type *amount = es_type_of(run->analysis, body->parameters.items[1].type);

    return result && result->kind == ES_TYPE_VOID && amount && amount->kind == ES_TYPE_INTEGER;
}

bool es_is_trusted_reserve(es_run *run, const es_function *body, const es_summary *summary, const es_invocation *call)
{
    if (!run->is_opaque || !has_shape_of_reserve(run, body) || !es_is_observable(es_deref(call->arguments[0])) ||
        !acquires(summary))
        return false;
    const es_type *type = es_type_of(run->analysis, body->owner);
    const es_function *reserve = es_method_named(run->analysis, type, "reserve", 1);

    return reserve && (reserve->key == body->key || (body->is_hidden && calls(reserve, body))) &&
           run->is_opaque(run, es_deref(es_argument(run->analysis, body, 0)), type);
}

static bool is_from_element(const es_run *run, const es_trace *trace)
{
    for (; trace; trace = trace->inner) {
        const es_function *callee = es_callee_at(run->analysis, trace);

        if (trace->function->special != ES_SPECIAL_NONE || es_is_archetype(trace->function))
            return trace->function->special != ES_SPECIAL_NONE;
        if (callee && !trace->inner && callee->is_modelled && callee->callbacks.count)
            return true;
    }
    return false;
}

bool es_is_trusted_outcome(const es_run *run, const es_state *outcome)
{
    ES_EACH(thrown, &outcome->thrown)
        if (thrown->cause == ES_CAUSE_GUESS || is_from_element(run, thrown->trace) ||
            (thrown->name != es_intern("std::bad_alloc") && thrown->name != es_intern("std::length_error")))
            return false;
    return !outcome->defects.count;
}

es_state *es_trust_reserve(es_run *run, const es_state *before, const es_state *next, const es_invocation *call)
{
    es_state *kept = es_state_copy(run->arena, before);

    kept->thrown = next->thrown;
    kept->value = NULL;
    es_clobber(kept, call->at.id);
    es_assumptions_add(
        run->arena, &kept->assumptions,
        (es_assumption){.kind = ES_ASSUMPTION_RESERVE, .subject = call->callee->name, .trace = call->at.trace});
    return kept;
}

static bool rests_on_trust(const es_outcomes *outcomes)
{
    ES_EACH(outcome, outcomes)
        ES_EACH(assumption, &outcome->state->assumptions)
            if (assumption->kind == ES_ASSUMPTION_RESERVE)
                return true;
    return false;
}

bool es_may_hide_own_block(const es_summary *summary, const es_invocation *call)
{
    return call->count && !es_is_observable(es_deref(call->arguments[0])) &&
           (rests_on_trust(&summary->returns) || rests_on_trust(&summary->throws));
}
