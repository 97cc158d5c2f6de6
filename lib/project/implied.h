/* What a compiler assumes or defines unasked, as flags that make Clang do the same. */
#ifndef ES_PROJECT_IMPLIED_H
#define ES_PROJECT_IMPLIED_H

#include "project/compiler.h"

/* They go before `flags`, the command's own in their usual spelling, which may overrule them. They are not cleaned. */
es_strings es_implied_flags(es_arena *arena, const es_compiler *compiler, const es_strings *flags);

/* The `-std` that must follow the command's own flags, since they ask for syntax that Clang has only there. Mostly
 * NULL.
 */
const char *es_implied_raised_standard(const es_compiler *compiler, const es_strings *flags);

#endif
