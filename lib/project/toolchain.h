/* What is installed around a compiler: its version and its headers. */
#ifndef ES_PROJECT_TOOLCHAIN_H
#define ES_PROJECT_TOOLCHAIN_H

#include "base/array.h"

/* A part that is not known is 0. */
typedef struct es_version {
    unsigned major, minor, patch;
} es_version;

/* Each folder is NULL when it was not found. */
typedef struct es_toolchain {
    es_version version;
    const char *installation; /* GCC's lib/gcc/TARGET/VERSION */
    const char *sysroot;
    const char *c_headers;
    es_strings cpp_headers; /* empty for the system's own compiler, whose library Clang finds */
} es_toolchain;

/* Reads `12`, `12.2` or `12.2.0` at the start of `text`. */
es_version es_version_read(const char *text);

/* `program` is the driver, or NULL when it is not on this machine. `triple` and `named` are what its name tells, and
 * may be NULL and zero. The result always has a version: failing all else, that of the system's GCC. */
es_toolchain es_toolchain_of_gcc(es_arena *arena, const char *program, const char *triple, es_version named);

/* Likewise, but the version may stay unknown. Only a cross compiler has a `triple`. It may come with the headers of its
 * target, as in the Android NDK, llvm-mingw and Emscripten. */
es_toolchain es_toolchain_of_clang(es_arena *arena, const char *program, const char *triple, es_version named);

#endif
