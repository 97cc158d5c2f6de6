/* The code that edited functions had at an earlier commit. */
#ifndef ES_AUDIT_REPORT_EARLIER_H
#define ES_AUDIT_REPORT_EARLIER_H

#include "baseline/changes.h"

/* Sets `earlier_source` of each edited function whose earlier row describes code in `tree`, below `root`. */
bool es_report_find_earlier_code(es_arena *arena, const es_tree *tree, const char *root, es_row_changes *changes,
                                 es_error *err);

#endif
