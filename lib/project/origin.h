/* Whether a compilation database was written for this checkout. Each error names the cause and the remedy. */
#ifndef ES_PROJECT_ORIGIN_H
#define ES_PROJECT_ORIGIN_H

#include "project/commands.h"

/* Fails when `path`, an entry's file or directory as written, is a path of Windows. */
bool es_origin_check_path(const es_project *project, const char *database, const char *path, es_error *err);

/* Fails when the units are those of another copy of the project, whether or not that is on this machine. */
bool es_origin_check(const es_project *project, const es_commands *commands, es_error *err);

#endif
