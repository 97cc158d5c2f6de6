/* A digest of a state, by which widening sees a change. */
#ifndef ES_ANALYSIS_STATE_PARTITION_H
#define ES_ANALYSIS_STATE_PARTITION_H

#include "analysis/state/state.h"

uint64_t es_state_digest(const es_state *state);

#endif
