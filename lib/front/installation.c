#include "front/installation.h"

#include "base/file.h"
#include "front/clang/version.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NEWEST_SOUGHT = 40, LONGEST_PLACE = 64 };

/* What precedes and follows the major version. */
typedef struct place {
    const char *before, *after;
} place;

/* Without its development package, Debian has only the name with the version in it. */
static bool find_version(int major, char *path)
{
    static const place places[] = {
        {"/usr/lib64/llvm", "/lib64/libclang.so"},
        {"/usr/lib/llvm", "/lib/libclang.so"},
        {"/usr/local/llvm", "/lib/libclang.so"},
    };

    snprintf(path, LONGEST_PLACE, "/usr/lib/llvm-%d/lib/libclang-%d.so.1", major, major);
    for (size_t i = 0; i < ES_COUNT(places) && !es_file_exists(path); i++)
        snprintf(path, LONGEST_PLACE, "%s%d%s", places[i].before, major, places[i].after);
    return es_file_exists(path);
}

const char *es_installation_library(void)
{
    static const char *const unversioned[] = {"/usr/lib64/libclang.so", "/usr/lib/libclang.so",
                                              "/usr/local/lib/libclang.so"};
    static char found[LONGEST_PLACE];
    const char *chosen = getenv("ESAUDIT_LIBCLANG");

    if (chosen && *chosen)
        return chosen;
    if (es_file_exists(ES_LIBCLANG_PATH))
        return ES_LIBCLANG_PATH;
    for (int major = ES_OLDEST_LIBCLANG; major <= NEWEST_SOUGHT; major++)
        if (find_version(major, found))
            return found;
    for (size_t i = 0; i < ES_COUNT(unversioned); i++)
        if (es_file_exists(unversioned[i]))
            return unversioned[i];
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
    static const char *const folders[] = {"/usr/lib/clang", "/usr/lib64/clang", "/usr/local/lib/clang"};
    const char *found = beside(arena, library, major);

    if (!found && strchr(library, '/'))
        found = beside(arena, es_path_real(arena, library), major);
    if (!found)
        found = with_headers(arena, es_arena_printf(arena, "/usr/lib/llvm-%ld/lib/clang/%ld", major, major));
    for (size_t i = 0; i < ES_COUNT(folders) && !found; i++)
        found = with_headers(arena, es_arena_printf(arena, "%s/%ld", folders[i], major));
    return found;
}
