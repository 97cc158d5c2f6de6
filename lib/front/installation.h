/* Where libclang and clang's own headers are. Nothing here loads the library. */
#ifndef ES_FRONT_INSTALLATION_H
#define ES_FRONT_INSTALLATION_H

#include "base/error.h"

/* The library that ESAUDIT_LIBCLANG names; else the one found at build time; else, if that has gone, the oldest
 * supported one in /usr/lib/llvm-VERSION. The result lasts as long as the process, and may name no file. */
const char *es_installation_library(void);

/* The folder whose `include` holds the stddef.h of `library`, which is libclang `major`; NULL when there is none. */
const char *es_installation_resources(es_arena *arena, const char *library, long major);

#endif
