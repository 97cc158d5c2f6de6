#include "base/setting.h"

#include "base/limits.h"

#include <ctype.h>
#include <stdlib.h>

bool es_setting_read(const char *variable, const char *measure, unsigned least, unsigned *value, es_error *err)
{
    const char *text = getenv(variable);
    char *rest;

    if (!text || !*text)
        return true;
    unsigned long number = strtoul(text, &rest, 10);
    if (!isdigit((unsigned char)*text) || *rest || number < least || number > ES_LARGEST_SETTING)
        return es_error_set(err, "%s must be a whole number of %s from %u to %d, not \"%.200s\"", variable, measure,
                            least, ES_LARGEST_SETTING, text);
    *value = (unsigned)number;
    return true;
}
