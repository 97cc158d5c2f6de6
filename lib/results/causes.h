/* Defects as a reader counts them: one for each root cause, however many functions it makes None. */
#ifndef ES_RESULTS_CAUSES_H
#define ES_RESULTS_CAUSES_H

#include "results/results.h"

typedef struct es_root_cause {
    const es_witness *witness; /* the most telling one: by an ordinary exception if any is, and else the nearest */
    const es_result *function; /* the row that holds the defect or, if its function has none, the nearest caller */
    ES_ARRAY(const es_result *) reached; /* the rows that it makes None, in their order */
    bool is_discarded;                   /* every caller in the program discards the object that it breaks */
    uint32_t rank;                       /* 0 for the worst in the program */
    es_strings standard_rules;           /* the identifiers of the coding standards' rules that it breaks */
} es_root_cause;

typedef ES_ARRAY(const es_root_cause *) es_root_causes;

/* Gives each witness its `cause`, and ranks the causes. The rows must not move afterwards. */
void es_root_causes_link(es_arena *arena, es_results *results);

/* The defects that make these functions None, worst first. */
es_root_causes es_root_causes_of(es_arena *arena, const es_result *functions, uint32_t count);

/* The witness of the worst defect that a function has itself or, with `is_inherited`, gets from a callee; NULL when
 * there is none. */
const es_witness *es_worst_witness(const es_result *function, bool is_inherited);

/* The worst of either sort; NULL when the function is not None. */
const es_root_cause *es_worst_cause(const es_result *function);

/* The function's witness of `cause`; NULL when that does not reach it. */
const es_witness *es_witness_for(const es_result *function, const es_root_cause *cause);

/* Negative when `a` is worse. NULL comes last. */
int es_root_cause_compare(const es_root_cause *a, const es_root_cause *b);

/* The identifiers of the coding standards' rules that a finding, or the defect that it tells of, breaks. */
static inline const es_strings *es_finding_standard_rules(const es_finding *finding)
{
    return finding->defect ? &finding->defect->standard_rules : &finding->standard_rules;
}

/* " (ERR56-CPP, ERR57-CPP)", or "" for none. */
const char *es_standard_rules_text(es_arena *arena, const es_strings *ids);

/* The kind's name, or `review`. */
const char *es_root_cause_kind(const es_root_cause *cause);

/* `ordinary` or `out-of-memory`. */
const char *es_root_cause_trigger(const es_root_cause *cause);

/* "on an ordinary exception (ParseError); every caller discards the broken object". NULL for NULL. */
const char *es_root_cause_when(es_arena *arena, const es_root_cause *cause);

/* "7 defects, reaching 43 functions". */
const char *es_defects_total(es_arena *arena, uint32_t defects, uint32_t functions);

#endif
