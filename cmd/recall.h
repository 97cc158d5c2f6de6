/* A `check` whose every input is as it was prints what it printed then. */
#ifndef ES_CMD_RECALL_H
#define ES_CMD_RECALL_H

#include "commands.h"

/* es_command_check, or its remembered result. `argv` is the whole command line. */
es_exit_status es_recall_check(es_audit *audit, char **argv, es_error *err);

#endif
