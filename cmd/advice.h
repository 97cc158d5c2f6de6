/* The last lines of a refusal: the commands to run next. */
#ifndef ES_CMD_ADVICE_H
#define ES_CMD_ADVICE_H

#include "audit/baseline_file.h"
#include "baseline/update.h"
#include "session.h"

/* For a gate with this plan for an update, which may have nothing against it. */
void es_advise(es_session *session, const es_baseline_file *file, const es_gate *gate, const es_update *update);

/* For a baseline that matches the code, when it is the change since a revision that fails. */
void es_advise_since(es_session *session);

#endif
