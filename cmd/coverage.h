/* What a run has not seen: files that the build leaves out, rows without a function, and a scope that selects nothing.
 */
#ifndef ES_CMD_COVERAGE_H
#define ES_CMD_COVERAGE_H

#include "audit.h"
#include "baseline/baseline.h"
#include "baseline/gate.h"

/* The files that `selection` lists and no unit reads, for an audit whose facts are extracted. A header counts if it
 * defines functions, and a file that git ignores does not. None without a database. */
es_uncompiled_list es_coverage_uncompiled(es_audit *audit, es_selection *selection);

/* Why an audit that has been run has no function for `row` or, when the row names none, nothing of its file. */
es_absence es_coverage_absence(es_audit *audit, const es_row *row);

/* Fails when the scope holds no code, or a misspelt glob has left out code that `baseline` records. */
bool es_coverage_verify_scope(es_audit *audit, const es_baseline *baseline, es_error *err);

#endif
