#include "project/layout.h"

#include "base/file.h"

#include <string.h>
#include <strings.h>

bool es_layout_is_source(const char *path)
{
    static const char *const extensions[] = {".cpp", ".cc", ".cxx", ".c++", ".cp", ".cppm", ".ixx"};
    const char *dot = strrchr(path, '.');

    for (size_t i = 0; dot && i < ES_COUNT(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return dot && strcmp(dot, ".C") == 0;
}

static bool holds(const char *folder, const char *name)
{
    es_arena scratch = {0};
    bool exists = es_file_exists(es_path_join(&scratch, folder, name));

    es_arena_free(&scratch);
    return exists;
}

bool es_layout_is_build_folder(const char *folder)
{
    return holds(folder, "meson-private") || (holds(folder, "CMakeCache.txt") && !holds(folder, "CMakeLists.txt")) ||
           (holds(folder, "build.ninja") && holds(folder, "args.gn"));
}
