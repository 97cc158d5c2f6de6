/* Coding standards: which findings break which of their rules, and the deviations that a project has accepted. */
#ifndef ES_RULES_STANDARDS_H
#define ES_RULES_STANDARDS_H

#include "rules/reader.h"

typedef enum es_decided { ES_DECIDED_NOT, ES_DECIDED_PARTLY, ES_DECIDED_FULLY } es_decided;

typedef struct es_standard_rule {
    es_origin origin;
    const char *id;
    const char *says;
    es_decided decided;
    es_strings checks;  /* whose findings break it */
    unsigned defects;   /* of `unsafe`, only these: bit N for the es_defect_kind N; 0 for all */
    unsigned of;        /* only in these functions: es_duty flags; 0 for all */
    const char *remark; /* what is not decided, or who decides it; may be NULL */
} es_standard_rule;

typedef struct es_standard {
    es_origin origin;
    const char *name;
    ES_ARRAY(es_standard_rule) rules;
} es_standard;

typedef struct es_deviation {
    es_origin origin;
    const char *rule;
    es_pattern *match;
    const char *reason;
    const char *by;
} es_deviation;

extern const es_schema es_standard_record;
extern const es_schema es_deviation_record;

bool es_standard_rule_covers(const es_standard_rule *rule, const es_result *function);

/* Whether a finding of `check` in `function` breaks the rule. `defect` is ABSENT unless the check is `unsafe`. */
bool es_standard_rule_is_broken_by(const es_standard_rule *rule, const char *check, const es_result *function,
                                   es_defect_kind defect);

/* Gives the findings and the defects the identifiers of the rules that they break. */
void es_standards_cite(es_arena *arena, const es_rules *rules, es_results *results);

/* The last deviation from the rule that names the function; NULL when there is none. */
const es_deviation *es_deviation_for(const es_rules *rules, const es_standard_rule *rule, const es_result *function);

#endif
