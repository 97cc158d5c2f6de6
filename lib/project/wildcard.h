/* Paths on the disk that match a shell pattern. */
#ifndef ES_PROJECT_WILDCARD_H
#define ES_PROJECT_WILDCARD_H

#include "base/array.h"

/* The paths below `folder`, in the order of their names. `folder` is no pattern, and an empty `pattern` gives `folder`
 * itself. A wildcard matches no leading dot. */
es_strings es_wildcard_expand(es_arena *arena, const char *folder, const char *pattern);

#endif
