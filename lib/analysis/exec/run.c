/* What the run through a body collects for its summary, besides the outcomes. */
#include "analysis/exec/run.h"

#include "analysis/query/hierarchy.h"
#include "analysis/query/policy.h"
#include "base/limits.h"

void es_run_assume(es_run *run, es_assumption assumption)
{
    es_assumptions_add(run->analysis->summaries, &run->summary->assumptions, assumption);
}

void es_run_rule(es_run *run, es_point at, const es_origin *origin, es_name subject)
{
    if (!origin->is_standard)
        es_run_assume(
            run, (es_assumption){.kind = ES_ASSUMPTION_RULE, .subject = subject, .trace = at.trace, .rule = origin});
}

void es_run_notice(es_run *run, es_notice notice)
{
    /* Where an exception would end the process, the template requires that its arguments throw none. */
    if (notice.kind != ES_NOTICE_JOINABLE && notice.thrown.trace &&
        es_is_archetype(es_trace_end(notice.thrown.trace)->function))
        return;
    ES_EACH(known, &run->summary->notices) {
        if (known->kind != notice.kind || known->subject != notice.subject || known->invariant != notice.invariant ||
            known->thrown.cause != notice.thrown.cause || known->thrown.name != notice.thrown.name)
            continue;
        return;
    }
    ES_PUSH(run->analysis->summaries, &run->summary->notices, notice);
}

const es_term *es_run_resolve(es_run *run, const es_term *value)
{
    if (value->kind == ES_CODE || value->kind == ES_TYPE_TAG)
        return value;
    /* Assume that unseen code has not replaced a callable that was passed in. That code is an assumption already. */
    if (value->kind == ES_MAYBE_CLOBBERED && value->a->flags & ES_HAS_ENTRY)
        value = value->a;
    if ((value->kind != ES_ARGUMENT && value->kind != ES_INITIAL) || value->hops > ES_DEEPEST_CONTEXT_REQUEST ||
        value->flags & (ES_INHERITED & ~(unsigned)ES_HAS_ENTRY))
        return NULL;
    ES_EACH(entry, run->calling_context)
        if (entry->request == value)
            return entry->value;
    ES_EACH(request, &run->summary->requests)
        if (*request == value)
            return NULL;
    if (run->summary->requests.count < ES_MOST_CONTEXT_REQUESTS)
        ES_PUSH(run->analysis->summaries, &run->summary->requests, value);
    return NULL;
}

void es_run_add_use(es_run *run, const es_state *state, const es_term *address, uint32_t site)
{
    const es_term *root = es_root(es_deref(address));

    if (root->kind != ES_POINTEE || root->a->kind != ES_INITIAL || state->may_be_infeasible || state->clobber ||
        state->thrown.count || run->uses->count == ES_MOST_USES)
        return;
    es_use use = {root->a, es_deref(address), state->constraints,
                  es_trace_make(run->analysis, run->function, site, NULL)};
    ES_MOVE_ITEMS(run->arena, &use.constraints);
    ES_PUSH(run->arena, run->uses, use);
}

bool es_ends_in_release(es_analysis *analysis, const es_trace *trace)
{
    const es_function *callee = es_callee_at(analysis, es_trace_end(trace));

    return callee && es_model_has(es_rules_matching(analysis, callee)->model, ES_VERB_RELEASE);
}
