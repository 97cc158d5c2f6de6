/* --since: the functions that `require` holds to less than it did. */
#ifndef ES_AUDIT_SINCE_REQUIREMENTS_H
#define ES_AUDIT_SINCE_REQUIREMENTS_H

#include "audit/audit.h"
#include "baseline/gate.h"

/* `then` compares today's results with the baseline of the revision whose rules are `earlier`. */
void es_since_requirements(es_audit *audit, const es_rules *earlier, const es_gate *then, es_findings *out);

/* The same for a row of that baseline whose code is still there, and is no longer audited. */
void es_since_requirement_of_departed(es_audit *audit, const es_rules *earlier, const es_row *row, es_findings *out);

#endif
