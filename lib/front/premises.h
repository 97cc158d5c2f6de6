/* Whether a shared parse came to the same as a plain one: checks what an opening foretold against what happened. */
#ifndef ES_FRONT_PREMISES_H
#define ES_FRONT_PREMISES_H

#include "front/opening.h"
#include "front/record.h"

/* False when the unit must be parsed again alone. `record` is that of the parse that `e` holds. */
bool es_premises_hold(es_entities *e, const es_opening *opening, const es_parse_record *record);

#endif
