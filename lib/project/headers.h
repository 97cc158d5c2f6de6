/* The translation units of a header-only library. */
#ifndef ES_PROJECT_HEADERS_H
#define ES_PROJECT_HEADERS_H

#include "project/commands.h"

/* A unit for each of `headers` that no other of them includes, so that the rest are compiled as their includers
 * prepare them. `headers` are sorted and spelled like es_location.file. `flags` are those of the configuration; the
 * library's own include folders are added. Fails when there is no such header. */
bool es_commands_from_headers(es_arena *arena, const es_project *project, const es_names *headers,
                              const es_strings *flags, es_commands *out, es_error *err);

#endif
