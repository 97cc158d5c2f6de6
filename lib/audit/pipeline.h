/* The steps of an audit: compile commands, facts, levels and checks. Each takes an open audit. */
#ifndef ES_AUDIT_PIPELINE_H
#define ES_AUDIT_PIPELINE_H

#include "audit/audit.h"

/* The first step of es_audit_run, which does not repeat it once it has succeeded. */
bool es_audit_find_commands(es_audit *audit, es_error *err);

/* Appends the facts of `shard` to `file`. A zeroed shard is the whole program. */
bool es_audit_extract_shard(es_audit *audit, es_shard shard, es_buffer *file, es_error *err);

/* Derives the results. The compiler's errors go to the observer, and into the results' problems. */
bool es_audit_run(es_audit *audit, es_error *err);

/* Derives the results again, after a change of `reviews`. Pointers to the earlier ones become invalid. */
void es_audit_analyse(es_audit *audit);

/* Runs the audit, and picks the functions that `target`, which is `NAME` or `FILE:LINE`, names. */
bool es_audit_run_query(es_audit *audit, const char *target, es_results *out, es_error *err);

es_name es_audit_review_key(es_name file, es_name id, uint64_t hash);

#endif
