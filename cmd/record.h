/* The baseline as the commands meet it: where it lies, and how an audit is set against it. */
#ifndef ES_CMD_RECORD_H
#define ES_CMD_RECORD_H

#include "audit.h"
#include "baseline/rivals.h"
#include "baseline/update.h"

typedef struct es_baseline_file {
    const char *path; /* absolute */
    const char *name; /* from the working directory */
    es_baseline baseline;
    es_rivals rivals; /* what others have written since it was first read */
} es_baseline_file;

/* Sets `path` and `name` from the configuration. */
bool es_record_locate(es_audit *audit, es_baseline_file *file, es_error *err);

/* The same, and reads it. Without a baseline, the error says how to make one. */
bool es_record_load(es_audit *audit, es_baseline_file *file, es_error *err);

/* The same, but fails on a baseline that a newer esaudit wrote. */
bool es_record_load_for_writing(es_audit *audit, es_baseline_file *file, es_error *err);

/* Reads it again, with the lock held, and notes what others have written meanwhile. */
bool es_record_reload(es_audit *audit, es_baseline_file *file, es_error *err);

/* Fails when `next` would undo a row that another run has written. */
bool es_record_spares_rivals(const es_baseline_file *file, const es_baseline *next, es_error *err);

/* Replaces what es_record_reload has read with `next`. Fails if that has changed again: editors and git take no lock.
 */
bool es_record_write(es_baseline_file *file, const es_baseline *next, bool *is_changed, es_error *err);

/* Has the first analysis start from the baseline's reviews, and does nothing after it. es_record_load calls it. */
void es_record_trust_reviews(es_audit *audit, const es_baseline *baseline);

/* Sets the results, as they are, against a baseline, with the severities that `rules` give. `commit` is the one that
 * the baseline was read from; NULL for today's. */
es_gate es_record_gate(es_audit *audit, const es_baseline *baseline, const es_rules *rules, const char *commit);

/* The same after analysing again, as often as it takes for the reviews in force to be those that hold. */
es_gate es_record_settle(es_audit *audit, const es_baseline *baseline);

/* es_audit_run and es_audit_run_query with the reviews of the baseline, if there is one. */
bool es_record_run(es_audit *audit, es_error *err);
bool es_record_run_query(es_audit *audit, es_results *out, es_error *err);

/* Settles an audit that has been run against the baseline. Fails on a path that names nothing in either, and on a scope
 * that selects nothing. */
bool es_record_compare(es_audit *audit, const es_baseline_file *file, es_gate *out, es_error *err);

/* "the review of f() as Strong by Kim ("why")". */
const char *es_record_describe_review(es_arena *arena, const es_row *row);

/* The JSON document of `init` and `update`: the results, and a `baseline` member that says what was done. */
void es_record_print_json(const es_results *results, const es_baseline_file *file, const es_update *update,
                          bool is_written);

#endif
