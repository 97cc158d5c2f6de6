/* Makes libclang define the macros of the compiler that a command names, so that `#if` selects the code which that
 * compiler builds. */
#ifndef ES_FRONT_PARSE_IMPERSONATION_H
#define ES_FRONT_PARSE_IMPERSONATION_H

#include "front/source/tu.h"

/* The arguments that define them, in the scratch arena. There are none when libclang is that compiler already. */
es_strings es_impersonation_arguments(const es_tu *tu);

/* Lets each library header that has an error in `unit`, and that asks for Clang's macros, find them in later parses. It
 * then chooses its code for Clang, while all other files still see GCC. False when there is no such header left. */
bool es_impersonation_exempt(es_tu *tu, CXTranslationUnit unit);

/* Whether a file of `unit` that is the project's, or no system header, mentions a macro that names a compiler. */
bool es_impersonation_matters(es_tu *tu, CXTranslationUnit unit);

#endif
