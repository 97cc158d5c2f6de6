/* What names and landmarks tell about a project's files. */
#ifndef ES_PROJECT_LAYOUT_H
#define ES_PROJECT_LAYOUT_H

#include <stdbool.h>

/* Whether the extension is that of a C++ source file, as opposed to a header. */
bool es_layout_is_source(const char *path);

/* Whether a build system has been configured into `folder`, and the folder holds no project of its own. */
bool es_layout_is_build_folder(const char *folder);

#endif
