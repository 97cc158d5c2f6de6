/* Writes a first baseline that records the code as it is, and a configuration unless the project has one. */
#ifndef ES_AUDIT_INIT_H
#define ES_AUDIT_INIT_H

#include "audit/baseline_file.h"
#include "audit/init_config.h"
#include "baseline/update.h"

typedef struct es_init_outcome {
    es_baseline_file file;
    es_init_settings settings;
    es_update update;
    es_results recorded; /* as a check against the new baseline would give them */
} es_init_outcome;

bool es_audit_init(es_audit *audit, es_init_outcome *out, es_error *err);

#endif
