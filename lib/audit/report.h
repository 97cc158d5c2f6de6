/* Gathers the data of the auditor's report. */
#ifndef ES_AUDIT_REPORT_H
#define ES_AUDIT_REPORT_H

#include "audit/since.h"

typedef struct es_report_data {
    const char *title;
    es_scope_facts facts;
    es_gate gate;     /* against an empty baseline when the project has none */
    es_since since;   /* zeroed without a revision */
    es_names tracked; /* the project's files in git, spelled like es_location.file */
} es_report_data;

/* `since` (may be NULL) is a git revision to compare with. */
bool es_audit_report(es_audit *audit, const char *since, es_report_data *out, es_error *err);

#endif
