/* Who recorded each change: the authors of the commits that touched its row in the baseline. */
#ifndef ES_AUDIT_REPORT_AUTHORS_H
#define ES_AUDIT_REPORT_AUTHORS_H

#include "baseline/changes.h"
#include "git/git.h"

/* Sets `commits` and `is_committed`, from the commits after `commit` that changed the file or folder `baseline`. */
bool es_report_find_authors(const es_git *git, const char *commit, const char *baseline, es_row_changes *changes,
                            es_error *err);

#endif
