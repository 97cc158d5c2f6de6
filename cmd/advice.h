/* The last lines of a refusal: the commands to run next. */
#ifndef ES_CMD_ADVICE_H
#define ES_CMD_ADVICE_H

#include "audit/baseline_file.h"
#include "baseline/gate.h"
#include "session.h"

/* For a gate whose `update` has these objections, which may be none. */
void es_advise(es_session *session, const es_baseline_file *file, const es_gate *gate, const es_findings *objections);

/* For a baseline that matches the code, when it is the change since a revision that fails. */
void es_advise_since(es_session *session);

#endif
