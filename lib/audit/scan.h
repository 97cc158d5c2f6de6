/* An audit that takes only the reviews from the baseline, if there is one, and compares nothing with it. */
#ifndef ES_AUDIT_SCAN_H
#define ES_AUDIT_SCAN_H

#include "audit/audit.h"

/* es_audit_run and es_audit_run_query, with those reviews. */
bool es_audit_scan(es_audit *audit, es_error *err);
bool es_audit_scan_query(es_audit *audit, const char *target, es_results *out, es_error *err);

/* The results for the request's paths, with a finding for each uncompiled file that the baseline does not list. */
es_results es_scan_results(es_audit *audit);

/* Adds an `unsafe` finding for each defect, for formats that hold findings and no levels. */
void es_scan_add_defects(es_audit *audit, es_results *results);

#endif
