/* The search of one throwing state for defects, shared by the files that each find one kind. */
#ifndef ES_ANALYSIS_VERDICT_SEARCH_H
#define ES_ANALYSIS_VERDICT_SEARCH_H

#include "analysis/exec/ownership.h"
#include "analysis/verdict/witness.h"

typedef struct es_search {
    es_witnessing *witnessing;
    es_run *run;
    const es_state *state;
    const es_changes *changes;
    es_defects found;
    es_map tried; /* the pointers that misdescribed.c has tried the methods on */
} es_search;

/* Adds a defect of the current function. `subject` is interned, and goes into its key. */
void es_search_report(es_search *s, es_defect defect, es_name subject);

/* The object of the method being judged; NULL in any other function. */
const es_term *es_search_object(const es_search *s);

/* The states after the destructor of the function's class has run on its object in `state`. */
es_states es_after_destructor(es_run *run, const es_state *state);

/* Whether `part` is a member of a union, and the tag that has been left lets the object's destructor destroy it. */
bool es_is_destroyed_with_owner(const es_search *s, const es_term *part);

/* Whether what the destructor does depends on the value of `field`. */
bool es_destructor_consults(const es_summary *destructor, const es_term *field);

/* Whether a normal return can start from an entry state that the throwing path can start from. */
bool es_may_share_entry(const es_search *s, const es_state *returned);

void es_find_dangling(es_search *s);
void es_find_disowned(es_search *s);
void es_find_lost_references(es_search *s);
void es_find_miscounts(es_search *s);
void es_find_misled_destructor(es_search *s);
void es_find_misdescribed(es_search *s);
void es_find_unbalanced(es_search *s);
void es_find_violations(es_search *s);

#endif
