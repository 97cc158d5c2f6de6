#include "baseline/review.h"

#include "results/causes.h"

es_standing es_standing_of(const es_gate *gate, const es_result *function)
{
    const es_assessment *assessment = es_gate_assessment(gate, function);
    const es_row *row = assessment->lineage.row;
    bool was_reviewed = row && es_row_was_reviewed(row);
    es_standing standing = {.row = row,
                            .status = ES_ROW_DERIVED,
                            .level = function->level,
                            .review_holds = assessment->keeps_review,
                            .review_has_lapsed = was_reviewed && !assessment->keeps_review,
                            .reviewer = row ? row->reviewer : "",
                            .reason = row ? row->reason : ""};

    if (row && standing.review_holds) {
        standing.status = ES_ROW_REVIEWED;
        standing.level = es_assessment_reviewed_level(assessment);
    } else if (was_reviewed || function->assumed || function->level == ES_NONE) {
        standing.status = ES_ROW_NEEDS_REVIEW;
    }
    return standing;
}

static int by_urgency(const void *left, const void *right)
{
    const es_queue_entry *a = left;
    const es_queue_entry *b = right;
    bool a_follows = !es_worst_witness(a->function, false);
    bool b_follows = !es_worst_witness(b->function, false);
    int harm = es_root_cause_compare(es_worst_cause(a->function), es_worst_cause(b->function));

    if (a->function->level != b->function->level)
        return a->function->level > b->function->level ? -1 : 1;
    if (a_follows != b_follows)
        return a_follows ? 1 : -1;
    if (harm)
        return harm;
    if (a->callers != b->callers)
        return a->callers > b->callers ? -1 : 1;
    return (a->function > b->function) - (a->function < b->function);
}

es_queue es_review_queue(const es_gate *gate)
{
    const es_result *first = gate->results->functions.items;
    uint32_t *callers = ES_NEW_ARRAY(gate->arena, uint32_t, gate->results->functions.count);
    es_queue queue = {0};

    ES_EACH(function, &gate->results->functions) {
        ES_EACH(callee, &function->callees)
            callers[*callee - first] += *callee != function;
    }
    ES_EACH(function, &gate->results->functions) {
        es_standing standing = es_standing_of(gate, function);
        const char *why = standing.review_has_lapsed   ? "its review has lapsed"
                          : function->level == ES_NONE ? "it is None"
                                                       : "its level is assumed";

        if (standing.status == ES_ROW_NEEDS_REVIEW)
            ES_PUSH(gate->arena, &queue, (es_queue_entry){function, callers[function - first], why});
    }
    ES_SORT(&queue, by_urgency);
    return queue;
}
