/* The configuration that `init` writes. */
#ifndef ES_AUDIT_INIT_CONFIG_H
#define ES_AUDIT_INIT_CONFIG_H

#include "audit/audit.h"

/* The commented text for a project without one. Unless --include sets the scope, it leaves out the folders of tests and
 * of vendored code. The audit's commands must have been found. */
bool es_init_config(es_audit *audit, const char **out, es_error *err);

#endif
