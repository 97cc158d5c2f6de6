/* What a class's destructor shows that its members own. */
#ifndef ES_ANALYSIS_EXEC_OWNERSHIP_H
#define ES_ANALYSIS_EXEC_OWNERSHIP_H

#include "analysis/exec/run.h"

/* The summary of the destructor of the function's class; NULL when it has no body. */
const es_summary *es_own_destructor(const es_run *run);

/* A constructor throws, so nothing will release what its destructor would have. Such a resource in the object at `root`
 * is lost even if other code has seen it. */
void es_reclaim_owned(es_run *run, es_state *state, const es_term *root);

/* Call after a branch on `condition`. Where that finds a pointer null, what it held on only some of the joined paths
 * may never have been acquired, so the path proves no defect. */
void es_note_null_test(es_state *state, const es_term *condition);

#endif
