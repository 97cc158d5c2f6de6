/* One run of a command: its options, its audit, and the printers that show the audit's messages. */
#ifndef ES_CMD_SESSION_H
#define ES_CMD_SESSION_H

#include "audit/audit.h"
#include "deadline.h"
#include "options.h"
#include "progress.h"

typedef enum es_exit_status {
    ES_STATUS_FINE,
    ES_STATUS_FAILED,   /* the audit was done, and the code did not pass */
    ES_STATUS_NOT_DONE, /* `err` says why, and stdout has not been written to */
} es_exit_status;

typedef struct es_session {
    es_arena *arena;
    es_options *options;
    es_printer out; /* results */
    es_printer log; /* warnings and errors */
    es_progress_line progress;
    es_deadline *deadline; /* an audit that ends after it fails; may be NULL */
    es_audit audit;
} es_session;

es_session es_session_make(es_arena *arena, es_options *options);

/* Opens the audit that the options ask for. The session must not move afterwards. Close it whatever the outcome. */
bool es_session_open(es_session *session, es_error *err);
void es_session_close(es_session *session);

/* Takes the first operand, `NAME` or `FILE:LINE`, out of the audit's request. */
bool es_session_take_target(es_session *session, const char **out, es_error *err);

void es_session_warn(es_session *session, const char *message);

#endif
