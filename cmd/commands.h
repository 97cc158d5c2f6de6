/* The commands. Each gets an open session, prints its results and returns the exit status. */
#ifndef ES_CMD_COMMANDS_H
#define ES_CMD_COMMANDS_H

#include "session.h"

es_exit_status es_command_scan(es_session *session, es_error *err);
es_exit_status es_command_explain(es_session *session, es_error *err);
es_exit_status es_command_init(es_session *session, es_error *err);
es_exit_status es_command_check(es_session *session, es_error *err);
es_exit_status es_command_update(es_session *session, es_error *err);
es_exit_status es_command_review(es_session *session, es_error *err);
es_exit_status es_command_report(es_session *session, es_error *err);
es_exit_status es_command_rules(es_session *session, es_error *err);
es_exit_status es_command_suggest(es_session *session, es_error *err); /* rules --suggest */
es_exit_status es_command_extract(es_session *session, es_error *err);
es_exit_status es_command_dump(es_session *session, es_error *err);

/* es_command_check, or the output that it gave last time if none of its inputs has changed. */
es_exit_status es_recall_check(es_session *session, es_error *err);

/* These get a session that is not open yet: they must work while the configuration is broken. */
es_exit_status es_command_hook(es_session *session, es_error *err);
es_exit_status es_command_hook_run(es_session *session, es_error *err);
es_exit_status es_command_merge(es_session *session, es_error *err);

#endif
