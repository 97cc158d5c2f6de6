/* Which compiler a command names, found out without running it. */
#ifndef ES_PROJECT_COMPILER_H
#define ES_PROJECT_COMPILER_H

#include "base/map.h"
#include "project/toolchain.h"

typedef enum es_compiler_family {
    ES_COMPILER_OTHER, /* or none is named */
    ES_COMPILER_GCC,
    ES_COMPILER_CLANG,
    ES_COMPILER_MSVC,
    ES_COMPILER_CLANG_CL,
} es_compiler_family;

typedef struct es_compiler {
    es_compiler_family family;
    const char *name;   /* as written, without its folder */
    const char *target; /* NULL when it compiles for this machine */
    es_toolchain toolchain;
} es_compiler;

/* The compilers that have been looked up. To start, set `arena` and zero the rest. */
typedef struct es_compilers {
    es_arena *arena;
    es_map by_word;
} es_compilers;

/* The compiler of a command that runs in `directory`. Sets `*first_flag` to the index of the word after it. The result
 * lives in the arena of `known`. */
const es_compiler *es_compiler_of(es_compilers *known, const char *directory, const es_strings *words,
                                  uint32_t *first_flag);

/* The last component of a path with slashes or backslashes. */
const char *es_compiler_base_name(const char *path);

#endif
