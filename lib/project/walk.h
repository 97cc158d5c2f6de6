/* The C++ files of a project, as they lie on the disk or are staged. */
#ifndef ES_PROJECT_WALK_H
#define ES_PROJECT_WALK_H

#include "project/selection.h"

/* The sources and headers that `selection` lists, spelled like es_location.file; sorted. Passes over the root's hidden
 * folders, build folders and symbolic links, and reports to base/observed.h. */
es_names es_walk_listed_files(es_arena *arena, const es_project *project, es_selection *selection);

#endif
