/* A compiler's defaults and predefined macros, as flags that make Clang do the same. */
#ifndef ES_PROJECT_IMPLIED_H
#define ES_PROJECT_IMPLIED_H

#include "project/compiler.h"

/* They go before `flags`, the command's own in their usual spelling, which may overrule them. They are not cleaned. */
es_strings es_implied_flags(es_arena *arena, const es_compiler *compiler, const es_strings *flags);

/* These go after `flags`, and override those that would make Clang refuse code that the compiler accepts. */
es_strings es_implied_overrides(es_arena *arena, const es_compiler *compiler, const es_strings *flags);

#endif
