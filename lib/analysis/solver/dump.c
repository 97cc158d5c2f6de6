/* Summaries as text, for a bug report. */
#include "analysis/solver/scc.h"
#include "analysis/state/print.h"
#include "analysis/verdict/evidence.h"

static void put_outcome(es_analysis *analysis, es_buffer *out, const es_outcome *outcome)
{
    const es_state *state = outcome->state;

    es_buffer_puts(out, state->thrown.count ? "  throws" : "  returns");
    ES_EACH(thrown, &state->thrown)
        es_buffer_printf(out, "%s %s", thrown == state->thrown.items ? "" : ",", es_thrown_text(thrown));
    if (state->value) {
        es_buffer_putc(out, ' ');
        es_print_term(out, state->value);
    }
    es_buffer_puts(out, state->may_be_infeasible ? " (paths merged)\n" : "\n");
    es_state_print(&(es_state_printer){out, analysis->arena, es_assumption_text}, state);
}

void es_analysis_dump(es_analysis *analysis, const es_function *body, es_buffer *out)
{
    const es_summary *summary = es_summary_for(analysis, body, NULL);

    es_buffer_printf(out, "summary of %s\n", body->name);
    ES_EACH(outcome, &summary->returns)
        put_outcome(analysis, out, outcome);
    ES_EACH(outcome, &summary->throws)
        put_outcome(analysis, out, outcome);
    ES_EACH(request, &summary->requests)
        es_print_term_line(out, "  asks its callers for ", *request);
    ES_EACH(assumption, &summary->assumptions)
        es_buffer_printf(out, "  assumes %s\n", es_assumption_text(analysis->arena, assumption));
}
