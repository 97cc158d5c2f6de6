/* --staged: an audit of what the git index holds. */
#ifndef ES_AUDIT_STAGED_H
#define ES_AUDIT_STAGED_H

#include "audit/baseline_file.h"

/* Makes the audit, whose project has been found, see the index in place of the work tree. */
bool es_staged_open(es_audit *audit, es_error *err);

/* Puts `next` in the index in place of `file`, and the same changes in the work tree, whose own edits stay. */
bool es_staged_write(es_audit *audit, const es_baseline_file *file, const es_baseline *next, bool *is_changed,
                     es_error *err);

#endif
