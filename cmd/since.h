/* --since: an audit against the baseline and the configuration of an earlier revision.
 *
 *     es_record_load(audit, &file, err) && es_audit_run(audit, err) && es_record_compare(audit, &file, &gate, err) &&
 *         es_since_compare(audit, &gate, "main", &since, err)
 *
 * baseline/review.h then gives each function's row and the review queue. */
#ifndef ES_CMD_SINCE_H
#define ES_CMD_SINCE_H

#include "baseline/changes.h"
#include "record.h"

typedef struct es_since {
    bool has_baseline; /* without one at that revision, every function is added */
    es_row_changes changes;
    es_findings findings; /* what `check --since` adds to the gate's own */
} es_since;

/* Fails when git does not know `revision` (may be NULL), so that a long run is not wasted on a typo. */
bool es_since_verify(es_audit *audit, const char *revision, es_error *err);

/* `gate` comes from es_record_compare. The result points into the audit's results. */
bool es_since_compare(es_audit *audit, const es_gate *gate, const char *revision, es_since *out, es_error *err);

#endif
