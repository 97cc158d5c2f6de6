/* The patterns of `require` that hold no function to anything. */
#ifndef ES_AUDIT_REQUIREMENTS_H
#define ES_AUDIT_REQUIREMENTS_H

#include "audit/audit.h"

/* Whether a function of the results matches. */
bool es_requirement_applies(const es_audit *audit, const es_requirement *rule);

/* A finding for each pattern that matches neither a function of the results nor a row that another build may have.
 * None when the run sees only a part of the scope. */
es_findings es_requirements_idle(es_audit *audit);

#endif
