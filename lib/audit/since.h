/* --since: compares an audit with the baseline and the configuration of an earlier git revision. */
#ifndef ES_AUDIT_SINCE_H
#define ES_AUDIT_SINCE_H

#include "audit/audit.h"
#include "baseline/changes.h"

typedef struct es_since {
    bool has_baseline; /* without one at that revision, every function is added */
    es_row_changes changes;
    es_findings findings; /* what `check --since` adds to the gate's own */
} es_since;

/* Fails when git does not know `revision` (may be NULL), so that a long run is not wasted on a typo. */
bool es_since_verify(es_audit *audit, const char *revision, es_error *err);

/* `gate` comes from es_comparison_run. The result points into the audit's results. */
bool es_since_compare(es_audit *audit, const es_gate *gate, const char *revision, es_since *out, es_error *err);

#endif
