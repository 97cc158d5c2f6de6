/* The sources that the selection lists and the build leaves out. */
#ifndef ES_PROJECT_UNCOMPILED_H
#define ES_PROJECT_UNCOMPILED_H

#include "base/map.h"
#include "project/selection.h"

typedef struct es_uncompiled {
    es_name file;   /* spelled like es_location.file */
    es_name target; /* when it is compiled, but a symbolic link leads to this file, which is not listed; else NULL */
} es_uncompiled;

typedef ES_ARRAY(es_uncompiled) es_uncompiled_list;

/* The listed C++ sources that are neither units nor keys of `inputs`, the files that the units read; sorted. None
 * without a database. Passes over hidden folders, build folders and symbolic links, and reports to base/observed.h. */
es_uncompiled_list es_uncompiled_find(es_arena *arena, const es_project *project, const es_commands *commands,
                                      es_selection *selection, const es_map *inputs);

#endif
