/* The program of a project that has `header_flags` in place of a compilation database. */
#ifndef ES_AUDIT_HEADER_ONLY_H
#define ES_AUDIT_HEADER_ONLY_H

#include "audit/audit.h"

/* Whether the configuration says so, and no -p overrides it. */
bool es_header_only_is_configured(const es_audit *audit);

/* The sources and headers in `scope` that git does not ignore. */
bool es_header_only_files(es_audit *audit, const es_scope_globs *scope, es_names *out, es_error *err);

/* Sets the audit's commands. --include does not change them: a header may need one that it leaves out. */
bool es_header_only_find_commands(es_audit *audit, es_error *err);

#endif
