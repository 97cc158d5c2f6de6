/* The entries of a compilation database, one at a time: as one tree they would take many times the file's size. */
#ifndef ES_PROJECT_ENTRIES_H
#define ES_PROJECT_ENTRIES_H

#include "base/error.h"

#include <jansson.h>

/* The entry lasts for the call, and may be any JSON value. */
typedef bool es_entry_taker(void *context, const json_t *entry, es_error *err);

/* Hands over each entry of the file at `path`, and stops at the first failure. The error names the file and place. */
bool es_entries_read(const char *path, es_entry_taker *take, void *context, es_error *err);

#endif
