/* Checks that a shared parse gave the same unit as a plain one would, by comparing the predicted preamble with the
 * log of what the compiler read. */
#ifndef ES_FRONT_PREAMBLE_VERIFY_H
#define ES_FRONT_PREAMBLE_VERIFY_H

#include "front/preamble/include_log.h"
#include "front/preamble/preamble.h"

/* False when the unit must be parsed again alone. `log` is that of the parse that `tu` holds. */
bool es_preamble_verify(es_tu *tu, const es_preamble *preamble, const es_include_log *log);

#endif
