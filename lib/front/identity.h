/* Clang poses as the GCC that a command names, so that conditions choose the code that GCC builds. */
#ifndef ES_FRONT_IDENTITY_H
#define ES_FRONT_IDENTITY_H

#include "front/context.h"

/* Appends the arguments for GCC `version`, which is MAJOR.MINOR.PATCH. */
void es_identity_of_gcc(es_arena *arena, const char *version, es_strings *arguments);

/* Whether a file of `unit` that is the project's, or no system header, mentions a macro that names a compiler. */
bool es_identity_is_tested(es_entities *e, CXTranslationUnit unit);

#endif
