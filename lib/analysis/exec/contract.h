/* Recognises, in a body, the contract macros and checklist steps that the rules declare. */
#ifndef ES_ANALYSIS_EXEC_CONTRACT_H
#define ES_ANALYSIS_EXEC_CONTRACT_H

#include "analysis/exec/run.h"

/* The contract macro whose condition a site is written in; NULL when there is none. */
es_name es_contract_around(es_analysis *analysis, const es_site *site);

/* Whether a function is a member of a class whose objects stand for a step. */
bool es_is_of_step_scope(es_analysis *analysis, const es_function *function);

/* Adds a notice if `call`, made at `at` while `state` unwinds, ends a step or evaluates a scoped contract. */
void es_contracts_note_unwinding(es_run *run, const es_state *state, const es_call *call, es_point at);

#endif
