/* The key under which the output of `check` is cached. Every run reads the configuration and the compile commands, so
 * they are part of the key. The files that are read after them are recorded in a journal; see base/observed.h. */
#ifndef ES_AUDIT_CHECK_KEY_H
#define ES_AUDIT_CHECK_KEY_H

#include "audit/audit.h"
#include "cache/runs.h"

/* `invocation` is a digest of whatever else shapes the output. False when this run cannot be cached. */
bool es_check_key_make(es_audit *audit, uint64_t invocation, es_run_key *out);

#endif
