/* The parts of a row: the bodies whose findings are reported under that row. */
#ifndef ES_CHECKS_SHARED_PARTS_H
#define ES_CHECKS_SHARED_PARTS_H

#include "analysis/inspect.h"

typedef enum es_part_kind {
    ES_PART_BODY,
    ES_PART_LAMBDA, /* written inside the function, whoever calls it */
    ES_PART_CALLEE, /* has no row, and is called directly or through others that have none */
} es_part_kind;

typedef struct es_part_of_row {
    es_part_kind kind;
    const es_function *function;
    const es_summary_view *summary;
} es_part_of_row;

typedef ES_ARRAY(es_part_of_row) es_parts;

/* Which row each lambda is written in. */
typedef struct es_lambdas {
    es_map row_of;
    es_map of_row;
} es_lambdas;

es_lambdas es_lambdas_place(es_arena *arena, const es_analysis *analysis, const es_results *results);

/* The row's bodies come first. */
es_parts es_parts_of(es_arena *arena, es_analysis *analysis, const es_lambdas *lambdas, const es_result *row);

/* For a message: the function's id, "a lambda in ...", or the callee and its caller. */
const char *es_part_text(es_arena *arena, const es_result *row, const es_part_of_row *part);

#endif
