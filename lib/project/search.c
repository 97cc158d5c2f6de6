/* Finds the compilation database. */
#include "project/commands.h"

#include "base/file.h"
#include "base/lines.h"
#include "project/wildcard.h"
#include "project/words.h"

#define DATABASE_NAME "compile_commands.json"
#define CMAKE_CACHE_NAME "CMakeCache.txt"

/* Below the root, in order of preference. */
static const char *const usual_folders[] = {
    "",    "build",      "[Bb]uild*",   "_build*", ".build",      "cmake-build*",
    "out", "*[-_]build", "[Bb]uild*/*", "out/*",   "out/build/*",
};

static const char how_to_make_one[] = "To make one:\n"
                                      "  CMake:  cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON\n"
                                      "  Meson:  meson setup build\n"
                                      "  others: bear -- make";

static const char other_ways[] = ES_HEADER_ONLY_ADVICE
    "\n"
    "Name a database that lies elsewhere with -p, or give files and flags instead: esaudit scan FILE... -- -std=c++17";

/* The first file called `name` in the folders below `folder` that `pattern` matches. NULL when there is none. */
static const char *find_below(es_arena *arena, const char *folder, const char *pattern, const char *name)
{
    es_strings matches = es_wildcard_expand(arena, folder, pattern);

    ES_EACH(match, &matches) {
        const char *path = es_path_join(arena, *match, name);

        if (es_file_exists(path))
            return path;
    }
    return NULL;
}

static const char *find_in_usual_folders(es_arena *arena, const es_project *project, const char *name)
{
    const char *path = NULL;

    for (size_t i = 0; !path && i < ES_COUNT(usual_folders); i++)
        path = find_below(arena, project->root, usual_folders[i], name);
    return path;
}

static bool asks_for_database(es_arena *arena, const char *cmake_cache)
{
    static const char *const settings[] = {"CMAKE_EXPORT_COMPILE_COMMANDS:*=[Oo][Nn]",
                                           "CMAKE_EXPORT_COMPILE_COMMANDS:*=[1TtYy]*", NULL};
    es_error unreadable;
    char *text;
    size_t size;

    if (!cmake_cache || !es_file_read(arena, cmake_cache, &text, &size, &unreadable))
        return false;
    es_strings lines = es_lines_split(arena, text, size);

    ES_EACH(line, &lines)
        if (es_word_is_among(*line, settings))
            return true;
    return false;
}

/* Whoever has asked CMake for a database already needs to hear why there is none. */
static const char *advice_for(es_arena *arena, const char *cmake_cache)
{
    if (!asks_for_database(arena, cmake_cache))
        return es_arena_printf(arena, "%s\n%s", how_to_make_one, other_ways);
    return es_arena_printf(arena,
                           "CMake was asked for one in %s, and wrote none. It writes one only when it succeeds, has a "
                           "source to compile, and generates for Make or Ninja.\n%s",
                           es_path_folder(arena, cmake_cache), other_ways);
}

bool es_database_find(es_arena *arena, const es_project *project, const char *option, const char *rule,
                      const char **out, es_error *err)
{
    if (option || rule) {
        const char *path = es_project_resolve(arena, option ? project->working : project->root, option ? option : rule);

        if (es_file_is_folder(path))
            path = es_path_join(arena, path, DATABASE_NAME);
        if (!es_file_exists(path))
            return es_error_set(err, "%s names no compilation database: %s does not exist. %s",
                                option ? "-p" : "`compile_commands` in the configuration", path,
                                advice_for(arena, es_path_join(arena, es_path_folder(arena, path), CMAKE_CACHE_NAME)));
        *out = path;
        return true;
    }
    *out = find_in_usual_folders(arena, project, DATABASE_NAME);
    return *out ||
           es_error_set(err, "no compilation database (" DATABASE_NAME ") in %s or its build folders. %s",
                        project->root, advice_for(arena, find_in_usual_folders(arena, project, CMAKE_CACHE_NAME)));
}
