/* Finds witnesses: the defects that a throwing path leaves, which prove that a function is None. */
#ifndef ES_ANALYSIS_VERDICT_WITNESS_H
#define ES_ANALYSIS_VERDICT_WITNESS_H

#include "analysis/exec/call.h"

typedef struct es_witnessing {
    es_run *run;
    const es_states *returns;
    es_states destroyed; /* of a constructor: its returns, after the destructor has run */
    bool knows_destroyed;
    es_map uses; /* by class: see null_use.c */
} es_witnessing;

/* The defects of a state in which the function throws, or returns having swallowed an exception, inherited ones
 * first. `changes` are its observable ones. */
es_defects es_find_defects(es_witnessing *witnessing, const es_state *state, const es_changes *changes);

#endif
