/* Which files have been edited since a baseline was written, to tell what an edit caused from what a new revision of
 * the analysis did. */
#ifndef ES_AUDIT_EDITS_H
#define ES_AUDIT_EDITS_H

#include "audit/audit.h"
#include "baseline/gate.h"

/* Since `commit` or, when that is NULL, since the last commit that changed a row of the audit's baseline. NULL when git
 * cannot tell. git is asked once for each. */
const es_edits *es_edits_since(es_audit *audit, const char *commit);

/* Whether git shows that `file` has the tokens that it had when a row was last committed. */
bool es_edits_is_unchanged(es_audit *audit, es_name file);

#endif
