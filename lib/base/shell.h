/* Words for a POSIX shell. */
#ifndef ES_BASE_SHELL_H
#define ES_BASE_SHELL_H

#include "base/arena.h"

/* `word`, quoted if it needs to be. */
const char *es_shell_quote(es_arena *arena, const char *word);

#endif
