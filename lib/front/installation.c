#include "front/installation.h"

#include "base/file.h"
#include "base/limits.h"
#include "front/clang/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *es_installation_library(void)
{
    static char found[64];
    const char *chosen = getenv("ESAUDIT_LIBCLANG");

    if (chosen && *chosen)
        return chosen;
    if (es_file_exists(ES_LIBCLANG_PATH))
        return ES_LIBCLANG_PATH;
    /* Without its development package, Debian has only the name with the version in it. */
    for (int major = ES_OLDEST_LIBCLANG; major <= ES_NEWEST_LIBCLANG_SOUGHT; major++) {
        snprintf(found, sizeof found, "/usr/lib/llvm-%d/lib/libclang-%d.so.1", major, major);
        if (es_file_exists(found))
            return found;
    }
    return ES_LIBCLANG_PATH;
}

static const char *with_headers(es_arena *arena, const char *folder)
{
    return es_file_exists(es_arena_printf(arena, "%s/include/stddef.h", folder)) ? es_path_real(arena, folder) : NULL;
}

static const char *beside(es_arena *arena, const char *library, long major)
{
    static const char *const ways[] = {"clang", "../lib/clang"};
    const char *found = NULL;

    /* The loader looks for a bare name elsewhere than in the working folder. */
    for (size_t i = 0; library && strchr(library, '/') && i < ES_COUNT(ways) && !found; i++)
        found =
            with_headers(arena, es_arena_printf(arena, "%s/%s/%ld", es_path_folder(arena, library), ways[i], major));
    return found;
}

const char *es_installation_resources(es_arena *arena, const char *library, long major)
{
    const char *found = beside(arena, library, major);

    if (!found && strchr(library, '/'))
        found = beside(arena, es_path_real(arena, library), major);
    if (!found)
        found = with_headers(arena, es_arena_printf(arena, "/usr/lib/llvm-%ld/lib/clang/%ld", major, major));
    return found;
}
