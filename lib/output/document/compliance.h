/* How the audited code stands against each rule of the project's coding standards. */
#ifndef ES_OUTPUT_DOCUMENT_COMPLIANCE_H
#define ES_OUTPUT_DOCUMENT_COMPLIANCE_H

#include "baseline/gate.h"
#include "rules/standards.h"

/* A finding or a defect that breaks a rule. */
typedef struct es_breach {
    const es_result *function;
    es_location at;
    const char *message;
    const char *reason, *by; /* of a deviation; else NULL */
} es_breach;

typedef ES_ARRAY(es_breach) es_breaches;

typedef struct es_compliance_row {
    const char *standard;
    const char *id;
    const char *says;
    es_decided decided;
    const char *remark; /* what is not decided, or who decides it; may be NULL */
    es_breaches open;
    es_breaches deviations;
    uint32_t assumed; /* the functions that it covers whose result rests on an assumption */
} es_compliance_row;

typedef ES_ARRAY(es_compliance_row) es_compliance;

/* One row for each rule, in the standards' order. It covers all functions in `paths`, changed or not. */
es_compliance es_compliance_of(es_arena *arena, const es_rules *rules, const es_gate *gate, const es_strings *paths);

/* "fully", "in part" or "not at all". */
const char *es_decided_words(es_decided decided);

#endif
