/* Reading a state in which places may be aliases, and unseen code may have run. */
#ifndef ES_ANALYSIS_STATE_ALIAS_H
#define ES_ANALYSIS_STATE_ALIAS_H

#include "analysis/state/state.h"

/* Whether code other than this function can reach `place`. */
bool es_is_shared(const es_term *place);

/* Whether the type with this key may be used to access any object. */
bool es_is_byte(es_name type);

/* Whether two different places, of types that may be NULL, may be the same storage. */
bool es_may_alias(const es_state *state, const es_term *a, es_name a_type, const es_term *b, es_name b_type);

/* The id of a write through an alias, or of unseen code, that may have changed `place`; else 0. */
int64_t es_clobbered_by(const es_state *state, const es_term *place, es_name type);

/* What `place` holds: MAYBE_CLOBBERED if es_clobbered_by finds a cause. `type` may be NULL. */
const es_term *es_read(const es_state *state, const es_term *place, es_name type);

/* A symbol for a value that is not exact, so that branches can learn about it. */
const es_term *es_name_value(const es_term *value, int64_t id, unsigned flags);

/* Unseen code runs: what was read or written earlier may no longer hold. */
void es_clobber(es_state *state, int64_t id);

/* Unseen code may keep the pointers in `value`, and with `is_writable` write through them later. */
void es_let_escape(es_state *state, const es_term *value, bool is_writable);

/* Marks the new objects that `value` points to as escaped, so that they are never reported as leaks. */
void es_let_fresh_escape(es_state *state, const es_term *value);

#endif
