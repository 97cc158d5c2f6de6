/* The search of one throwing state for defects, shared by the files that each find one kind. */
#ifndef ES_ANALYSIS_VERDICT_SEARCH_H
#define ES_ANALYSIS_VERDICT_SEARCH_H

#include "analysis/verdict/witness.h"

typedef struct es_search {
    es_witnessing *witnessing;
    es_run *run;
    const es_state *state;
    const es_changes *changes;
    es_defects found;
} es_search;

/* Adds a defect of the current function. `subject` is interned, and goes into its key. */
void es_search_report(es_search *s, es_defect defect, es_name subject);

void es_find_dangling(es_search *s);
void es_find_disowned(es_search *s);
void es_find_unbalanced(es_search *s);
void es_find_violations(es_search *s);

#endif
