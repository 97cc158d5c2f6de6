/* A project's conventions: names that checks look for, and that play no part in levels. */
#ifndef ES_RULES_CONVENTIONS_H
#define ES_RULES_CONVENTIONS_H

#include "rules/rules.h"

/* The ways in which a function is handed to something that refuses a noexcept one. */
typedef struct es_binding_rule {
    es_origin origin;
    es_patterns macros;    /* take the function */
    es_patterns functions; /* take its address */
    es_patterns markers;   /* stand before its name */
} es_binding_rule;

typedef struct es_precondition_rule {
    es_origin origin;
    es_pattern *macro;
    es_patterns classes;
    bool is_required;
    const char *flag; /* an argument of the macro that makes it throw; may be NULL */
    es_patterns children;
    es_patterns added_by;
} es_precondition_rule;

typedef struct es_event_rule {
    es_origin origin;
    es_patterns fire;
    es_patterns entities;
    es_patterns alive;
    es_patterns safe;
    bool affects_all;
} es_event_rule;

extern const struct es_schema es_binding_record, es_precondition_record, es_event_record;

#endif
