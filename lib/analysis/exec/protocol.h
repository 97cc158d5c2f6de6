/* What a call means to the protocols that a project declares: `pairs`, `frees`, and the `calls` and `restored_by` of an
 * invariant. A pair keeps a count, or what it has been lent, in a slot of its object or of the world. */
#ifndef ES_ANALYSIS_EXEC_PROTOCOL_H
#define ES_ANALYSIS_EXEC_PROTOCOL_H

#include "analysis/exec/call.h"
#include "analysis/query/policy.h"

/* Call when the acquire or release of a pair has returned `result`, which may be NULL. Takes ownership of `state`. */
void es_pair_step(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call,
                  const es_term *result, es_exits *out);

/* Applies `frees`, `calls` and `restored_by` after a call has returned. */
void es_protocol_returned(es_run *run, es_state *state, const es_matched_rules *matched, const es_invocation *call);

#endif
