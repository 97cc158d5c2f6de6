/* The parts of `esaudit hook`. */
#ifndef ES_CMD_HOOK_H
#define ES_CMD_HOOK_H

#include "audit.h"

bool es_hook_install(es_audit *audit, es_error *err);
bool es_hook_uninstall(es_audit *audit, es_error *err);

/* Ends the time budget of `hook run`, if it is running: a verdict that has been derived is always given. */
void es_hook_stop_clock(void);

#endif
