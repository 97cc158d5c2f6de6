/* A linear expression: a sum term unpacked into atoms and factors, for linear.c and path_condition.c. */
#ifndef ES_ANALYSIS_TERM_LINEAR_FORM_H
#define ES_ANALYSIS_TERM_LINEAR_FORM_H

#include "analysis/term/linear.h"
#include "base/limits.h"

typedef struct es_linear {
    const es_term *atoms[ES_MOST_ATOMS]; /* sorted by hash */
    int64_t factors[ES_MOST_ATOMS];
    uint32_t count;
    int64_t constant;
    bool splits_addresses; /* &a[i] counts as &a[0] + i */
    bool is_lost;          /* inexact, too long or too large */
} es_linear;

void es_linear_add(es_linear *form, const es_term *value, int64_t factor);
const es_term *es_linear_term(const es_linear *form);

#endif
