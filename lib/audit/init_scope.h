/* The folders that `init` leaves out of the scope. */
#ifndef ES_AUDIT_INIT_SCOPE_H
#define ES_AUDIT_INIT_SCOPE_H

#include "audit/audit.h"

/* For an audit whose commands have been found: tests and vendored code. */
bool es_init_scope_of_build(es_audit *audit, es_scope_globs *out, es_error *err);

/* For a header-only library with these files: examples and benchmarks too, since no build says how to compile them.
 * `own` gets the other files. */
es_scope_globs es_init_scope_of_headers(es_audit *audit, const es_names *files, es_names *own);

#endif
