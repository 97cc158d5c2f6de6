/* --since: the binding guarantees that doc comments no longer give. */
#ifndef ES_AUDIT_SINCE_COMMENTS_H
#define ES_AUDIT_SINCE_COMMENTS_H

#include "audit/audit.h"

/* For a `commit` at which `documented-guarantee` was an error. Fails when git does. */
bool es_since_comments(es_audit *audit, const es_git *git, const char *commit, es_findings *out, es_error *err);

#endif
