/* Matches sites and callees with the rules for contracts and checklist steps. */
#include "analysis/exec/contract.h"

#include "analysis/query/policy.h"

es_name es_contract_around(es_analysis *analysis, const es_site *site)
{
    ES_EACH(use, &site->macros)
        if (use->in_argument && es_contract_rule_of(analysis, use->name))
            return use->name;
    return NULL;
}

bool es_is_of_step_scope(es_analysis *analysis, const es_function *function)
{
    return es_type_traits(analysis, es_type_of(analysis, function->owner))->is_step_scope;
}

void es_contracts_note_unwinding(es_run *run, const es_state *state, const es_call *call, es_point at)
{
    es_analysis *analysis = run->analysis;
    const es_function *callee = es_symbol_by_key(analysis, call->callee)->declaration;
    const es_site *site = es_trace_site(at.trace);
    es_notice notice = {.kind = ES_NOTICE_STEP_FAILED, .trace = at.trace};

    if (callee->kind != ES_FUNCTION_DESTRUCTOR)
        return;
    ES_EACH(use, &site->macros) {
        const es_contract_rule *rule = use->in_argument ? NULL : es_contract_rule_of(analysis, use->name);

        if (rule && rule->is_on_exit)
            notice.kind = ES_NOTICE_LATE_CONTRACT;
    }
    if (notice.kind == ES_NOTICE_STEP_FAILED && !es_is_of_step_scope(analysis, callee))
        return;
    /* The position relative to the function tells scopes apart, and stays the same when the function moves. */
    notice.subject =
        es_intern_printf("%u:%u", site->at.line - at.trace->function->sites.items[0].at.line, site->at.column);
    ES_EACH(thrown, &state->thrown) {
        notice.thrown = *thrown;
        es_run_notice(run, notice);
    }
}
