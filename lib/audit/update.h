/* Writes what was derived into the baseline, all or nothing. */
#ifndef ES_AUDIT_UPDATE_H
#define ES_AUDIT_UPDATE_H

#include "audit/baseline_file.h"
#include "baseline/update.h"

typedef struct es_update_outcome {
    es_baseline_file file;
    es_gate gate; /* points into `file` */
    es_update update;
    bool is_refused; /* because of the update's objections */
    bool is_written;
} es_update_outcome;

/* With a `reason`, what got weaker is recorded too. With NULL, it makes the update refused. */
bool es_audit_update(es_audit *audit, const char *reason, es_update_outcome *out, es_error *err);

#endif
