/* Results in the format that the command line chose, when that is not text. */
#ifndef ES_CMD_PUBLISH_H
#define ES_CMD_PUBLISH_H

#include "session.h"

/* Prints nothing for text. Works after es_session_open has failed, too. */
void es_publish(es_session *session, const es_results *results);

/* The same for a run that could not be done: its problems, and then `err`. */
void es_publish_failure(es_session *session, const es_error *err);

#endif
