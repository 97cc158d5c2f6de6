/* What a run has not seen: files that the build leaves out, rows without a function, and a scope that selects nothing.
 */
#ifndef ES_AUDIT_COVERAGE_H
#define ES_AUDIT_COVERAGE_H

#include "audit/audit.h"
#include "baseline/baseline.h"
#include "baseline/gate.h"

/* The files that `selection` lists and no unit reads, for an audit whose facts are extracted. A header counts if it
 * defines functions, and a file that git ignores does not. None for files that the command line names. */
es_uncompiled_list es_coverage_uncompiled(es_audit *audit, es_selection *selection);

/* Why an audit that has been run has no function for `row` or, when the row names none, nothing of its file. */
es_absence es_coverage_absence(es_audit *audit, const es_row *row);

/* Fails when the scope holds no code, or a misspelt glob has left out code that `baseline` records. */
bool es_coverage_verify_scope(es_audit *audit, const es_baseline *baseline, es_error *err);

/* Fails when a path of the request names neither a file of the audit nor one of `known` (may be NULL), so that a
 * misspelt path cannot make a check pass. Warns when nothing at all is listed. */
bool es_coverage_verify_paths(es_audit *audit, const es_strings *known, es_error *err);

#endif
