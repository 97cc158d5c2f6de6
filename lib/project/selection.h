/* Which definitions get a row, and which files are left out. */
#ifndef ES_PROJECT_SELECTION_H
#define ES_PROJECT_SELECTION_H

#include "ir/ir.h"
#include "project/commands.h"

typedef struct es_selection es_selection;

/* The globs of the keys with these names. */
typedef struct es_scope_globs {
    es_strings include, exclude, unaudited;
} es_scope_globs;

/* `exclude` and `unaudited` win. Otherwise the files that `include` selects are listed. When it is empty, they are the
 * sources and headers inside the root and outside build folders, and any file that is named on the command line.
 * The selection lives in `arena` and keeps allocating there. Fails on a malformed glob. */
bool es_selection_make(es_arena *arena, const es_project *project, const es_commands *commands,
                       const es_scope_globs *globs, es_selection **out, es_error *err);

/* The two questions of an es_scope, whose context is the es_selection. */
bool es_selection_is_listed(void *selection, const es_definition *definition);
bool es_selection_is_excluded(void *selection, es_name file);

/* Whether the definitions in `file` (interned, and spelled like es_location.file) are listed. */
bool es_selection_lists_file(es_selection *selection, es_name file);

/* Whether `exclude` or `unaudited` names the file, as opposed to `include` merely not selecting it. */
bool es_selection_is_waived(es_selection *selection, es_name file);

/* Whether `file`, spelled likewise, lies in a build folder. */
bool es_selection_is_generated(const es_selection *selection, es_name file);

/* Whether it was made for the commands of a header-only library. */
bool es_selection_is_header_only(const es_selection *selection);

/* For a walk in search of listed sources: the absolute paths to start from, and whether to enter a
 * folder. A build folder is not entered, even if `include` reaches it: a build system leaves its own probes there. */
es_strings es_selection_starts(es_arena *arena, const es_selection *selection);
bool es_selection_searches(const es_selection *selection, const char *folder);

#endif
