/* Limits that the environment sets. */
#ifndef ES_BASE_SETTING_H
#define ES_BASE_SETTING_H

#include "base/error.h"

/* Reads a whole number of `measure`, at least `least`. Leaves `*value` alone when the variable is not set. */
bool es_setting_read(const char *variable, const char *measure, unsigned least, unsigned *value, es_error *err);

#endif
