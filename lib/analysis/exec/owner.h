/* What a class's destructor shows about the objects that the class owns or shares. */
#ifndef ES_ANALYSIS_EXEC_OWNER_H
#define ES_ANALYSIS_EXEC_OWNER_H

#include "analysis/exec/call.h"
#include "analysis/exec/memory.h"

/* A class is a counting handle, like std::shared_ptr, when its destructor decrements a count and may then free the
 * object that holds it. That count is not observable state. If the function is a constructor, destructor or assignment
 * of such a handle, this removes its changes to the shared object from the final states. */
void es_owner_forget_counts(es_run *run, es_exits *ends);

/* What a constructor has acquired belongs to its finished object, if that has a destructor that frees. */
void es_owner_adopt(es_run *run, const es_states *returns);

/* What to store for `value` in `place`. A variable's address in a field whose target the destructor frees is a
 * sentinel for "nothing", which is shared by all objects and so never written: it is stored as pointing nowhere. */
const es_term *es_owned_value(es_run *run, const es_term *place, const es_term *value);

/* For a write to `place` that has no target: where in a sentinel it lands, or NULL. A write by an owner's member or by
 * a callee may lie behind a test of the sentinel, whose value is not known, so that one is assumed not to happen. */
const es_term *es_owner_sentinel_target(es_run *run, es_state *state, const es_term *place, const es_storing *how);

#endif
