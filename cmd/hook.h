/* The parts of `esaudit hook`. */
#ifndef ES_CMD_HOOK_H
#define ES_CMD_HOOK_H

#include "commands.h"

bool es_hook_install(es_audit *audit, es_error *err);
bool es_hook_uninstall(es_audit *audit, es_error *err);
es_exit_status es_hook_run(es_audit *audit, es_error *err);

#endif
