/* A failing call returns false and says what went wrong; its callers add what they were doing. */
#ifndef ES_BASE_ERROR_H
#define ES_BASE_ERROR_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct es_error {
    char message[4096];
} es_error;

/* Sets the message. Returns false. */
bool es_error_set(es_error *err, const char *format, ...) ES_PRINTF(2, 3);

/* Puts "context: " before the message. Returns false. */
bool es_error_wrap(es_error *err, const char *format, ...) ES_PRINTF(2, 3);

#endif
