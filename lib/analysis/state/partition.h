/* How alike two states are. */
#ifndef ES_ANALYSIS_STATE_PARTITION_H
#define ES_ANALYSIS_STATE_PARTITION_H

#include "analysis/state/state.h"

typedef enum es_distance { ES_SAME, ES_IN_DETAIL, ES_IN_OUTLINE, ES_IN_FLAGS, ES_IN_FATE } es_distance;

/* Sets `partition_key`. Changes that the constraints show to be void are taken back first, since a join forgets
 * constraints. */
void es_state_measure(es_arena *arena, es_state *state);

/* Both must have been measured. States that are the SAME lose nothing by being joined. */
es_distance es_state_distance(const es_state *a, const es_state *b);

/* Differs when anything does that the analysis reads. */
uint64_t es_state_digest(const es_state *state);

uint64_t es_thrown_digest(const es_state *state);

#endif
