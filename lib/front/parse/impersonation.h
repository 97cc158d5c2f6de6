/* Makes libclang define the macros of the compiler that a command names, so that `#if` selects the code which that
 * compiler builds. */
#ifndef ES_FRONT_PARSE_IMPERSONATION_H
#define ES_FRONT_PARSE_IMPERSONATION_H

#include "front/source/tu.h"

/* The arguments that define them, for these cleaned flags. There are none when libclang is that compiler already. */
es_strings es_impersonation_arguments(es_arena *arena, const es_strings *flags);

/* Whether a file of `unit` that is the project's, or no system header, mentions a macro that names a compiler. */
bool es_impersonation_matters(es_tu *tu, CXTranslationUnit unit);

#endif
