/* A reallocation that cannot be followed, and is taken on trust because the class's `reserve` is made of it. */
#ifndef ES_ANALYSIS_EXEC_RESERVING_H
#define ES_ANALYSIS_EXEC_RESERVING_H

#include "analysis/exec/call.h"

/* Whether `body` is the `reserve` of a class whose accessors do not show where its elements are, or a hidden method
 * that allocates and that this `reserve` calls. Only a call on an observable object needs the trust. */
bool es_is_trusted_reserve(es_run *run, const es_function *body, const es_summary *summary, const es_invocation *call);

/* Whether the trust covers this outcome: a return, or a failure to get the block. */
bool es_is_trusted_outcome(const es_run *run, const es_state *outcome);

/* `next` has taken such an outcome. Gives the state in which the call has instead changed nothing observable. */
es_state *es_trust_reserve(es_run *run, const es_state *before, const es_state *next, const es_invocation *call);

/* Whether a summary rests on such trust although the call is on an object of the caller's own, whose blocks the caller
 * must still account for. */
bool es_may_hide_own_block(const es_summary *summary, const es_invocation *call);

#endif
