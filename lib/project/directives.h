/* What a file's preprocessor directives show without preprocessing it. */
#ifndef ES_PROJECT_DIRECTIVES_H
#define ES_PROJECT_DIRECTIVES_H

#include "base/array.h"

#include <stdbool.h>

/* The headers that the text includes in any branch, or that a macro of it stands for; as written, with the opening `"`
 * or `<` and without the closing one. `text` has a NUL after its `size` bytes. */
es_strings es_directives_headers(es_arena *arena, const char *text, size_t size);

/* Whether the text begins, after any comments, with an include guard or an `#include`. */
bool es_directives_begin_header(const char *text, size_t size);

#endif
