/* Seeded random abstract states, drawn from a few places and values so that any two overlap. */
#ifndef ES_TESTS_RANDOM_STATE_H
#define ES_TESTS_RANDOM_STATE_H

#include "analysis/state/codec.h"

void random_seed(uint64_t seed);

/* The state has a current partition key. Its constants and bounds lie near `magnitude`. */
es_state *random_state(int64_t magnitude);

/* A decoder that knows the function and the slots which these states name. */
es_codec random_state_decoder(const es_buffer *bytes);

#endif
