/* Results in the format that the command line chose, when that is not text. */
#ifndef ES_CMD_PUBLISH_H
#define ES_CMD_PUBLISH_H

#include "audit.h"

/* Whether the format is one for a CI service. Only `check` and `scan` have those. */
bool es_is_for_ci(es_format format);

/* Prints nothing for text. Works after es_audit_open has failed, too. */
void es_publish(es_audit *audit, const es_results *results);

#endif
