/* Summaries as text, for a bug report. */
#include "analysis/solver/scc.h"
#include "analysis/verdict/evidence.h"

#include <inttypes.h>

static void put_term(es_buffer *out, const es_term *term);

static void put_call(es_buffer *out, const char *name, const es_term *term)
{
    const es_term *parts[] = {term->a, term->b, term->c};
    const char *separator = "(";

    es_buffer_puts(out, name);
    for (size_t i = 0; i < ES_COUNT(parts); i++) {
        if (parts[i]) {
            es_buffer_puts(out, separator);
            put_term(out, parts[i]);
            separator = ", ";
        }
    }
    es_buffer_puts(out, term->a ? ")" : "");
}

static void put_term(es_buffer *out, const es_term *term)
{
    static const char *const names[] = {[ES_POINTEE] = "*",
                                        [ES_UNDEFINED] = "undefined",
                                        [ES_ADDRESS] = "&",
                                        [ES_INITIAL] = "entry",
                                        [ES_MAYBE_CLOBBERED] = "perhaps",
                                        [ES_UNCAUGHT] = "uncaught",
                                        [ES_CURRENT] = "current",
                                        [ES_END] = "end",
                                        [ES_ANY] = "any",
                                        [ES_POINTS_TO] = "mix",
                                        [ES_REACH] = "reach",
                                        [ES_UNKNOWN_POINTER] = "wild",
                                        [ES_STORE] = "with",
                                        [ES_PUSHED] = "pushed",
                                        [ES_APPENDED] = "appended",
                                        [ES_POPPED] = "popped",
                                        [ES_INSERTED] = "inserted",
                                        [ES_ERASED] = "erased",
                                        [ES_SIZE] = "size",
                                        [ES_HAS] = "has",
                                        [ES_LOCAL] = "local",
                                        [ES_FRESH] = "fresh",
                                        [ES_ARGUMENT] = "arg",
                                        [ES_SYMBOL] = "value",
                                        [ES_ITERATIONS] = "turns",
                                        [ES_CONSTANT] = ""};
    static const char *const relations[] = {"zero", "nonzero", "nonnegative"};

    switch (term->kind) {
    case ES_GLOBAL:
    case ES_CODE:
    case ES_TYPE_TAG:
        es_buffer_puts(out, term->name);
        break;
    case ES_SLOT:
        es_buffer_puts(out, term->slot->name);
        break;
    case ES_PART:
        put_term(out, term->a);
        es_buffer_puts(out, es_is_index(term->b) ? "[" : ".");
        put_term(out, term->b);
        es_buffer_puts(out, es_is_index(term->b) ? "]" : "");
        break;
    case ES_LOCAL:
    case ES_FRESH:
    case ES_SYMBOL:
    case ES_ARGUMENT:
    case ES_ITERATIONS:
    case ES_CONSTANT:
        es_buffer_printf(out, "%s%" PRId64, names[term->kind], term->kind == ES_CONSTANT ? term->n : term->n % 1000);
        if (term->a && term->a->kind == ES_POINTS_TO)
            put_call(out, "", term);
        break;
    case ES_SUM:
        if (term->n != 1)
            es_buffer_printf(out, "%" PRId64 " * ", term->n);
        put_term(out, term->a);
        es_buffer_puts(out, " + ");
        put_term(out, term->b);
        break;
    case ES_OPERATION:
        es_buffer_printf(out, "op%u", term->op);
        put_call(out, "", term);
        break;
    default:
        put_call(out, term->kind == ES_COMPARISON ? relations[term->op] : names[term->kind], term);
    }
}

static void put_constraint(es_buffer *out, const es_constraint *constraint)
{
    es_buffer_puts(out, "    if ");
    put_term(out, constraint->term);
    if (constraint->range.low != INT64_MIN)
        es_buffer_printf(out, " >= %" PRId64, constraint->range.low);
    if (constraint->range.high != INT64_MAX)
        es_buffer_printf(out, " <= %" PRId64, constraint->range.high);
    if (constraint->range.excludes)
        es_buffer_printf(out, " != %" PRId64, constraint->range.excluded);
    es_buffer_putc(out, '\n');
}

static void put_assignment(es_buffer *out, const es_term *place, const es_term *value, const char *remark)
{
    es_buffer_puts(out, "    ");
    put_term(out, place);
    es_buffer_puts(out, " = ");
    put_term(out, value);
    es_buffer_printf(out, "%s\n", remark);
}

static void put_outcome(es_analysis *analysis, es_buffer *out, const es_outcome *outcome)
{
    const es_state *state = outcome->state;

    es_buffer_puts(out, state->thrown.count ? "  throws" : "  returns");
    ES_EACH(thrown, &state->thrown)
        es_buffer_printf(out, "%s %s", thrown == state->thrown.items ? "" : ",", es_thrown_text(thrown));
    if (state->value) {
        es_buffer_putc(out, ' ');
        put_term(out, state->value);
    }
    es_buffer_puts(out, state->may_be_infeasible ? " (paths merged)\n" : "\n");
    ES_EACH(constraint, &state->constraints)
        put_constraint(out, constraint);
    ES_EACH(effect, &outcome->effects)
        put_assignment(out, effect->change.place, effect->change.value, effect->history.is_guessed ? " (guessed)" : "");
    ES_EACH(cell, &state->cells)
        if (cell->root->kind == ES_FRESH)
            put_assignment(out, cell->root, cell->value, cell->has_escaped ? " (kept)" : "");
    if (state->kept) {
        es_buffer_puts(out, "    keeps ");
        put_term(out, state->kept);
        es_buffer_putc(out, '\n');
    }
    ES_EACH(defect, &state->defects)
        es_buffer_printf(out, "    breaks %s\n", defect->key);
    ES_EACH(assumption, &state->assumptions)
        es_buffer_printf(out, "    assumes %s\n", es_assumption_text(analysis->arena, assumption));
}

void es_analysis_dump(es_analysis *analysis, const es_function *body, es_buffer *out)
{
    const es_summary *summary = es_summary_for(analysis, body, NULL);

    es_buffer_printf(out, "summary of %s\n", body->name);
    ES_EACH(outcome, &summary->returns)
        put_outcome(analysis, out, outcome);
    ES_EACH(outcome, &summary->throws)
        put_outcome(analysis, out, outcome);
    ES_EACH(wanted, &summary->requests) {
        es_buffer_puts(out, "  asks its callers for ");
        put_term(out, *wanted);
        es_buffer_putc(out, '\n');
    }
    ES_EACH(assumption, &summary->assumptions)
        es_buffer_printf(out, "  assumes %s\n", es_assumption_text(analysis->arena, assumption));
}
