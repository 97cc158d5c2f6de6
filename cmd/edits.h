/* Which files have been edited since a baseline was written, to tell a new analysis's news from an edit's. */
#ifndef ES_CMD_EDITS_H
#define ES_CMD_EDITS_H

#include "audit.h"
#include "baseline/gate.h"

/* Since `commit` or, when that is NULL, since the last commit that changed a row of the audit's baseline. NULL when git
 * cannot tell. */
const es_edits *es_edits_since(es_audit *audit, const char *commit);

#endif
