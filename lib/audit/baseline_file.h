/* Finds, reads and rewrites the project's baseline, which other processes may be writing too. */
#ifndef ES_AUDIT_BASELINE_FILE_H
#define ES_AUDIT_BASELINE_FILE_H

#include "audit/audit.h"
#include "baseline/rivals.h"

typedef struct es_baseline_file {
    const char *path; /* absolute */
    const char *name; /* from the working directory */
    es_baseline baseline;
    es_rivals rivals; /* what others have written since it was first read */
} es_baseline_file;

/* Sets `path` and `name` from the configuration. */
bool es_baseline_file_locate(es_audit *audit, es_baseline_file *file, es_error *err);

/* The same, and reads it and assumes its reviews. Without a baseline, the error says how to make one. */
bool es_baseline_file_load(es_audit *audit, es_baseline_file *file, es_error *err);

/* The same, but fails on a baseline that a newer esaudit wrote. */
bool es_baseline_file_load_for_writing(es_audit *audit, es_baseline_file *file, es_error *err);

/* Reads it again, with the lock held, and notes what others have written meanwhile. */
bool es_baseline_file_reload(es_audit *audit, es_baseline_file *file, es_error *err);

/* Fails when `next` would undo a row that another run has written. */
bool es_baseline_file_spares_rivals(const es_baseline_file *file, const es_baseline *next, es_error *err);

/* Replaces what es_baseline_file_reload has read with `next`. Fails if that has changed again: editors and git take no
 * lock.
 */
bool es_baseline_file_write(es_baseline_file *file, const es_baseline *next, bool *is_changed, es_error *err);

#endif
