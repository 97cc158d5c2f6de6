#include "project/layout.h"

#include "base/file.h"

#include <string.h>
#include <strings.h>

static bool is_among(const char *word, const char *const *words)
{
    for (; word && *words; words++)
        if (strcasecmp(word, *words) == 0)
            return true;
    return false;
}

bool es_layout_is_source(const char *path)
{
    static const char *const extensions[] = {".cpp", ".cc", ".cxx", ".c++", ".cp", ".cppm", ".ixx", NULL};
    const char *dot = strrchr(path, '.');

    return is_among(dot, extensions) || (dot && strcmp(dot, ".C") == 0);
}

bool es_layout_is_header(const char *path)
{
    static const char *const extensions[] = {".h", ".hpp", ".hh", ".hxx", ".h++", ".inl", ".ipp", ".tpp", ".tcc", NULL};

    return is_among(strrchr(path, '.'), extensions);
}

bool es_layout_is_header_part(const char *path)
{
    static const char *const extensions[] = {".inl", ".ipp", ".tpp", ".tcc", ".txx", ".icc", ".inc", NULL};

    return is_among(strrchr(path, '.'), extensions);
}

bool es_layout_is_named_as_test(const char *path)
{
    static const char *const words[] = {"test",       "tests",   "unittest", "unittests", "bench", "benchmark",
                                        "benchmarks", "example", "examples", "demo",      NULL};
    const char *slash = strrchr(path, '/');

    for (const char *at = slash ? slash + 1 : path; *at; at += strspn(at, "._-")) {
        size_t length = strcspn(at, "._-");

        for (const char *const *word = words; *word; word++)
            if (strlen(*word) == length && strncasecmp(at, *word, length) == 0)
                return true;
        at += length;
    }
    return false;
}

bool es_layout_is_build_file(const char *path)
{
    static const char *const names[] = {
        "CMakeLists.txt", "CMakePresets.json",     "meson.build", "meson_options.txt", "Makefile", "GNUmakefile",
        "BUILD",          "compile_commands.json", NULL};
    static const char *const extensions[] = {".cmake", ".mk", ".am",  ".ac",  ".bazel",
                                             ".bzl",   ".gn", ".gni", ".pro", NULL};
    const char *slash = strrchr(path, '/');

    return is_among(slash ? slash + 1 : path, names) || is_among(strrchr(path, '.'), extensions);
}

static bool holds(const char *folder, const char *name)
{
    es_arena scratch = {0};
    bool exists = es_file_exists(es_path_join(&scratch, folder, name));

    es_arena_free(&scratch);
    return exists;
}

es_folder_role es_layout_role(const char *folder)
{
    static const char *const tests[] = {"test",       "tests",     "unittest", "unittests", "unit_test", "unit_tests",
                                        "unit-tests", "testsuite", "fuzz",     "fuzzing",   "mocks",     NULL};
    static const char *const vendored[] = {
        "third_party", "third-party", "thirdparty",   "3rdparty",        "3rd_party", "3rd-party",
        "vendor",      "vendored",    "extern",       "external",        "externals", "deps",
        "_deps",       "subprojects", "node_modules", "vcpkg_installed", NULL};
    static const char *const samples[] = {"example",      "examples", "sample",  "samples",   "demo",
                                          "demos",        "bench",    "benches", "benchmark", "benchmarks",
                                          "perf",         "doc",      "docs",    "tutorial",  "tutorials",
                                          "test_package", "cmake",    "scripts", NULL};
    const char *name = strrchr(folder, '/') + 1;

    if (is_among(name, vendored) || holds(folder, ".git"))
        return ES_FOLDER_VENDORED;
    if (is_among(name, samples))
        return ES_FOLDER_SAMPLES;
    return is_among(name, tests) ? ES_FOLDER_TESTS : ES_FOLDER_OWN;
}

bool es_layout_is_build_folder(const char *folder)
{
    return holds(folder, "meson-private") || (holds(folder, "CMakeCache.txt") && !holds(folder, "CMakeLists.txt")) ||
           (holds(folder, "build.ninja") && holds(folder, "args.gn"));
}
