#include "output/text/explain.h"

#include "output/text/source.h"
#include "output/text/text.h"
#include "results/causes.h"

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

static void print_defect(es_printer *printer, const es_result *function, const es_root_cause *cause)
{
    const es_witness *own = es_witness_for(function, cause);
    /* The ordinary exception may come from what one caller passes in. */
    const es_witness *witness = own->is_out_of_memory && !cause->witness->is_out_of_memory ? cause->witness : own;

    ES_EACH_STEP(evidence, &witness->chains)
        es_text_evidence(printer, evidence);
    if (cause->function->definition != function->definition || (own->depth && !own->holder)) {
        es_print_location(printer, cause->function->definition->at);
        es_print(printer, ES_CYAN, "root cause: ");
        es_print_line(printer, "%s", own->reason);
    }
    es_text_when(printer, cause);
    es_text_fix(printer, witness->fix);
}

static void print_defects(es_printer *printer, const es_result *function, const es_root_causes *causes)
{
    for (uint32_t i = 0; i < causes->count; i++) {
        const es_root_cause *cause = causes->items[i];

        if (causes->count > 1) {
            es_print(printer, ES_BOLD, "  Defect %u of %u:", i + 1, causes->count);
            es_print_line(printer, " %s in %s", es_root_cause_kind(cause), cause->function->definition->id);
        }
        print_defect(printer, function, cause);
    }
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
    if (function->assumed)
        es_print_line(printer, "  The level is assumed: it rests on something that esaudit could not see.");
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role == ES_ROLE_ASSUMPTION)
            es_text_evidence(printer, evidence);
    }
}

void es_explain(es_printer *printer, const es_result *function, const es_findings *findings)
{
    es_root_causes causes = es_root_causes_of(printer->arena, function, 1);

    es_text_function(printer, function);
    es_print_source(printer, function->definition->at, NULL);
    es_print_line(printer, "  %s", meaning(function));
    const char *arguments = es_result_arguments(printer->arena, function);
    if (arguments)
        es_print_line(printer, "  %s", arguments);
    if (causes.count) {
        print_defects(printer, function, &causes);
    } else {
        print_evidence(printer, function);
        es_text_fix(printer, function->fix);
    }
    ES_EACH(finding, findings) {
        if (finding->function && finding->function->definition == function->definition)
            es_text_finding(printer, finding);
    }
}
