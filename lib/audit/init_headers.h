/* Whether `init` takes a project for a header-only library, and with which flags. */
#ifndef ES_AUDIT_INIT_HEADERS_H
#define ES_AUDIT_INIT_HEADERS_H

#include "audit/init_config.h"

/* It does when `--` follows no files, and when the project has headers but neither a database nor sources of its own.
 * `out` is left alone otherwise, and when the configuration has `header_flags` already. The flags are taken out of
 * the audit's request. */
bool es_init_headers(es_audit *audit, es_init_settings *out, es_error *err);

#endif
