/* The commands. Each gets an open audit, prints its results and returns the exit status. */
#ifndef ES_CMD_COMMANDS_H
#define ES_CMD_COMMANDS_H

#include "audit.h"

typedef enum es_exit_status {
    ES_STATUS_FINE,
    ES_STATUS_FAILED,   /* the audit was done, and the code did not pass */
    ES_STATUS_NOT_DONE, /* `err` says why, and stdout has not been written to */
} es_exit_status;

typedef struct es_subcommand {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary;
    es_exit_status (*run)(es_audit *audit, es_error *err);
} es_subcommand;

extern const es_subcommand es_subcommands[];
extern const size_t es_subcommand_count;

es_exit_status es_command_scan(es_audit *audit, es_error *err);
es_exit_status es_command_explain(es_audit *audit, es_error *err);
es_exit_status es_command_init(es_audit *audit, es_error *err);
es_exit_status es_command_check(es_audit *audit, es_error *err);
es_exit_status es_command_update(es_audit *audit, es_error *err);
es_exit_status es_command_review(es_audit *audit, es_error *err);
es_exit_status es_command_report(es_audit *audit, es_error *err);
es_exit_status es_command_rules(es_audit *audit, es_error *err);
es_exit_status es_command_suggest(es_audit *audit, es_error *err); /* rules --suggest */
es_exit_status es_command_extract(es_audit *audit, es_error *err);
es_exit_status es_command_dump(es_audit *audit, es_error *err);

/* These get an audit that is not open yet: they must work while the configuration is broken. */
es_exit_status es_command_hook(es_audit *audit, es_error *err);
es_exit_status es_command_merge(es_audit *audit, es_error *err);

#endif
