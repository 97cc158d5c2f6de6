/* Callees and constructs that have no body or model. They may throw anything, after changing whatever they get
 * non-const access to, and they may run the callables that they are passed. */
#ifndef ES_ANALYSIS_EXEC_UNKNOWN_H
#define ES_ANALYSIS_EXEC_UNKNOWN_H

#include "analysis/exec/call.h"

void es_invoke_unknown(es_run *run, es_state *state, const es_invocation *call, es_assumption_kind why, es_exits *out);

/* An ES_OP_UNKNOWN, with the values of its inputs. */
void es_run_unknown(es_run *run, es_state *state, const es_instruction *instruction, const es_term *const *inputs,
                    es_point at, es_exits *out);

/* Changes what an argument of `type` gives access to, const or not. */
void es_change_argument(es_run *run, es_state *state, const es_term *value, const es_type *type, es_storing how);

/* Builds a class result, or returns a scalar one; NULL for neither. Unless `may_be_shared`, it points to nothing
 * observable but what the arguments do. */
const es_term *es_unknown_result(es_run *run, es_state *state, const es_invocation *call, bool may_be_shared);

#endif
