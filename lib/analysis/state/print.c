/* Prints terms and states for dumps. */
#include "analysis/state/print.h"

#include "analysis/term/pointer.h"

#include <inttypes.h>

static void put_call(es_buffer *out, const char *name, const es_term *term)
{
    const es_term *parts[] = {term->a, term->b, term->c};
    const char *separator = "(";

    es_buffer_puts(out, name);
    for (size_t i = 0; i < ES_COUNT(parts); i++) {
        if (parts[i]) {
            es_buffer_puts(out, separator);
            es_print_term(out, parts[i]);
            separator = ", ";
        }
    }
    es_buffer_puts(out, term->a ? ")" : "");
}

void es_print_term(es_buffer *out, const es_term *term)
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
        es_print_term(out, term->a);
        es_buffer_puts(out, es_is_index(term->b) ? "[" : ".");
        es_print_term(out, term->b);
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
        es_print_term(out, term->a);
        es_buffer_puts(out, " + ");
        es_print_term(out, term->b);
        break;
    case ES_OPERATION:
        es_buffer_printf(out, "op%u", term->op);
        put_call(out, "", term);
        break;
    default:
        put_call(out, term->kind == ES_COMPARISON ? relations[term->op] : names[term->kind], term);
    }
}

void es_print_term_line(es_buffer *out, const char *label, const es_term *term)
{
    es_buffer_puts(out, label);
    es_print_term(out, term);
    es_buffer_putc(out, '\n');
}
