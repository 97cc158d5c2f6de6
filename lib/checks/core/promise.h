/* Reads the guarantee that a doc comment gives. */
#ifndef ES_CHECKS_CORE_PROMISE_H
#define ES_CHECKS_CORE_PROMISE_H

#include "results/results.h"

/* The weakest level that the comment names. False when it names none, or ties one to a condition or denies it. */
bool es_promise_read(const char *comment, es_level *out);

/* Whether the comment names a precondition. A promise beside one says nothing of the calls that break it. */
bool es_promise_has_precondition(const char *comment);

#endif
