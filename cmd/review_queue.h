/* The review queue on a terminal. */
#ifndef ES_CMD_REVIEW_QUEUE_H
#define ES_CMD_REVIEW_QUEUE_H

#include "audit/review.h"
#include "session.h"

/* Asks about each function of the queue. */
bool es_review_walk(es_session *session, es_reviewing *reviewing, es_error *err);

#endif
