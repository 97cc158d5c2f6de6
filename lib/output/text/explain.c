#include "output/text/explain.h"

#include "output/text/source.h"
#include "output/text/text.h"

static const char *meaning(const es_result *function)
{
    static const char *const meanings[] = {
        "No exception reaches its caller.",
        "It can throw, and then leaves observable state as it was on entry.",
        "It can throw after it has changed observable state. No broken invariant was found.",
        "It can throw while an invariant is broken.",
    };

    if (function->level == ES_NOTHROW && function->is_noexcept)
        return "It is noexcept: no exception reaches its caller.";
    return meanings[function->level];
}

static void print_root_cause(es_printer *printer, const es_result *function)
{
    if (!function->root_cause)
        return;
    es_print_location(printer, function->root_definition ? function->root_definition->at : function->definition->at);
    es_print(printer, ES_CYAN, "root cause: ");
    es_print_line(printer, "%s", function->reason);
}

/* A proof located at the function's own name only repeats what its level means. */
static bool restates_level(const es_result *function, const es_evidence *evidence)
{
    es_location at = function->definition->at;

    return evidence->role == ES_ROLE_PROOF && evidence->at.file == at.file && evidence->at.line == at.line &&
           evidence->at.column == at.column;
}

/* Assumptions come last, so that the path from the mutation to the throw reads without a break. */
static void print_evidence(es_printer *printer, const es_result *function)
{
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role != ES_ROLE_ASSUMPTION && !restates_level(function, evidence))
            es_text_evidence(printer, evidence);
    }
    print_root_cause(printer, function);
    if (function->assumed)
        es_print_line(printer, "  The level is assumed: it rests on something that esaudit could not see.");
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role == ES_ROLE_ASSUMPTION)
            es_text_evidence(printer, evidence);
    }
}

void es_explain(es_printer *printer, const es_result *function, const es_findings *findings)
{
    es_text_function(printer, function);
    es_print_source(printer, function->definition->at, NULL);
    es_print_line(printer, "  %s", meaning(function));
    print_evidence(printer, function);
    es_text_fix(printer, function->fix);
    ES_EACH(finding, findings) {
        if (finding->function && finding->function->definition == function->definition)
            es_text_finding(printer, finding);
    }
}
