/* Checks the code against the baseline, which it never writes. */
#ifndef ES_AUDIT_CHECK_H
#define ES_AUDIT_CHECK_H

#include "audit/baseline_file.h"
#include "baseline/gate.h"

typedef struct es_check_outcome {
    es_baseline_file file;
    es_gate gate;     /* points into `file` */
    es_results shown; /* for the request's paths */
    bool has_failed;
} es_check_outcome;

/* `since` (may be NULL) is a git revision to compare with as well. With `is_strict`, new warnings fail too. */
bool es_audit_check(es_audit *audit, const char *since, bool is_strict, es_check_outcome *out, es_error *err);

#endif
