#include "base/error.h"

#include <stdio.h>

bool es_error_set(es_error *err, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    return false;
}

bool es_error_wrap(es_error *err, const char *format, ...)
{
    es_arena scratch = {0};
    va_list arguments;

    va_start(arguments, format);
    const char *context = es_arena_vprintf(&scratch, format, arguments);
    va_end(arguments);
    es_error_set(err, "%s: %s", context, es_arena_strdup(&scratch, err->message));
    es_arena_free(&scratch);
    return false;
}
