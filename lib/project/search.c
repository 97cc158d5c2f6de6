/* Finds the compilation database. */
#include "project/commands.h"

#include "base/file.h"
#include "project/wildcard.h"

#define DATABASE_NAME "compile_commands.json"

/* Below the root, in order of preference. */
static const char *const usual_folders[] = {
    "",    "build",      "[Bb]uild*",   "_build*", ".build",      "cmake-build*",
    "out", "*[-_]build", "[Bb]uild*/*", "out/*",   "out/build/*",
};

static const char how_to_make_one[] =
    "  CMake:  cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON\n"
    "  Meson:  meson setup build\n"
    "  others: bear -- make\n"
    "Name one that lies elsewhere with -p, or give files and flags instead: esaudit scan FILE... -- -std=c++17";

/* The first database, by name, in the folders below `folder` that `pattern` matches. NULL when there is none. */
static const char *find_below(es_arena *arena, const char *folder, const char *pattern)
{
    es_strings matches = es_wildcard_expand(arena, folder, pattern);

    ES_EACH(match, &matches) {
        const char *path = es_path_join(arena, *match, DATABASE_NAME);

        if (es_file_exists(path))
            return path;
    }
    return NULL;
}

bool es_database_find(es_arena *arena, const es_project *project, const char *option, const char *rule,
                      const char **out, es_error *err)
{
    if (option || rule) {
        const char *path = es_project_resolve(arena, option ? project->working : project->root, option ? option : rule);

        if (es_file_is_folder(path))
            path = es_path_join(arena, path, DATABASE_NAME);
        if (!es_file_exists(path))
            return es_error_set(err, "%s names no compilation database: %s does not exist. To make one:\n%s",
                                option ? "-p" : "`compile_commands` in the configuration", path, how_to_make_one);
        *out = path;
        return true;
    }
    for (size_t i = 0; i < ES_COUNT(usual_folders); i++)
        if ((*out = find_below(arena, project->root, usual_folders[i])))
            return true;
    return es_error_set(err, "no compilation database (" DATABASE_NAME ") in %s or its build folders. To make one:\n%s",
                        project->root, how_to_make_one);
}
