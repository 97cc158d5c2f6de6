#include "baseline/noexcept.h"

#include "base/map.h"
#include "baseline/findings.h"

static void report(const es_gate *gate, es_assessment *assessment, const char *check, const char *predicate,
                   const char *fix)
{
    const es_definition *definition = assessment->function->definition;

    ES_PUSH(gate->arena, &assessment->findings,
            (es_finding){.check = check,
                         .severity = es_gate_severity_of(gate, check, ES_OFF),
                         .at = definition->at,
                         .function = assessment->function,
                         .function_name = definition->name,
                         .message = es_arena_printf(gate->arena, "%s %s", definition->id, predicate),
                         .fix = fix,
                         .key = "baseline"});
}

/* The rows of other variants, as an es_row_list for each function's id. */
static es_map foreign_rows(const es_gate *gate)
{
    es_map rows = {0};

    ES_EACH(row, &gate->baseline->rows) {
        if (!row->has_derived || strcmp(row->variant, gate->options.variant) == 0)
            continue;
        es_row_list *list = es_map_ensure(gate->arena, &rows, row->function, sizeof *list);
        ES_PUSH(gate->arena, list, row);
    }
    return rows;
}

static bool report_mismatch(const es_gate *gate, es_assessment *assessment, const es_map *foreign)
{
    const es_result *function = assessment->function;
    const es_row_list *rows = es_map_get(foreign, function->definition->id);

    if (!rows || !function->bodies.items[0]->owner)
        return false;
    ES_EACH(each, rows) {
        const es_row *row = *each;

        if (row->is_noexcept == function->is_noexcept)
            continue;
        report(gate, assessment, "noexcept-mismatch",
               es_arena_printf(gate->arena, "is %s in %s%s (%s)",
                               row->is_noexcept ? "not noexcept here, but is" : "noexcept here, but not",
                               *row->variant ? "the variant " : "the main build", row->variant, row->file),
               "Give every implementation the same exception specification, and update each variant.");
        return true;
    }
    return false;
}

void es_gate_judge_noexcept(es_gate *gate, bool (*is_needed)(void *context, const es_result *function), void *context)
{
    bool wants_gains = es_gate_severity_of(gate, "incidental-noexcept", ES_OFF) != ES_OFF;
    bool wants_mismatches = es_gate_severity_of(gate, "noexcept-mismatch", ES_OFF) != ES_OFF;
    es_map foreign = wants_mismatches ? foreign_rows(gate) : (es_map){0};

    ES_EACH(assessment, &gate->assessments) {
        const es_row *row = assessment->lineage.row;

        if (report_mismatch(gate, assessment, &foreign))
            continue;
        if (wants_gains && row && row->has_derived && !row->is_noexcept && assessment->function->is_noexcept &&
            !is_needed(context, assessment->function))
            report(gate, assessment, "incidental-noexcept", "has gained noexcept, and nothing needs it to",
                   "Remove noexcept: the baseline records that it does not throw, while the keyword would turn a later "
                   "throw into the end of the process.");
    }
}
