/* Prints what `init`, `update` and `review` have written to the baseline. */
#ifndef ES_CMD_RECORDED_H
#define ES_CMD_RECORDED_H

#include "audit/review.h"
#include "output/text/printer.h"

/* "the review of f() as Strong by Kim ("why")". */
const char *es_describe_review(es_arena *arena, const es_row *row);

/* Says what es_review_record did. */
void es_print_verdict(es_printer *out, const es_reviewing *reviewing, const es_definition *definition, es_level level);

/* The JSON document: the results, and a `baseline` member that says what was done. */
void es_print_update_json(const es_results *results, const es_baseline_file *file, const es_update *update,
                          bool is_written);

#endif
