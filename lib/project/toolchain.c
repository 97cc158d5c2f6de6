/* GCC finds its files relative to its driver, PREFIX/bin/g++, and so do we. */
#include "project/toolchain.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/text.h"
#include "project/wildcard.h"

#include <ctype.h>
#include <stdlib.h>
#include <sys/utsname.h>

enum { ASSUMED_MAJOR = 12 };

es_version es_version_read(const char *text)
{
    unsigned parts[3] = {0};

    for (size_t i = 0; i < ES_COUNT(parts) && isdigit((unsigned char)*text); i++) {
        char *end;
        unsigned long number = strtoul(text, &end, 10);

        if (number > ES_LARGEST_VERSION_PART)
            break;
        parts[i] = (unsigned)number;
        text = *end == '.' ? end + 1 : "";
    }
    return (es_version){parts[0], parts[1], parts[2]};
}

static unsigned rank(es_version version)
{
    return (version.major * (ES_LARGEST_VERSION_PART + 1) + version.minor) * (ES_LARGEST_VERSION_PART + 1) +
           version.patch;
}

static const char *last_component(const char *path)
{
    return strrchr(path, '/') + 1;
}

static const char *folder_at(es_arena *arena, const char *base, const char *path)
{
    const char *folder = es_path_join(arena, base, path);

    return es_file_is_folder(folder) ? folder : NULL;
}

/* Debian's MinGW has 12-posix and 12-win32, and names its drivers likewise. */
static bool is_other_variant(const char *folder, const char *program)
{
    const char *variant = strrchr(last_component(folder), '-');

    return variant && program && !strstr(last_component(program), variant) &&
           (strcmp(variant, "-posix") == 0 || strcmp(variant, "-win32") == 0);
}

/* The newest that fits the name. */
static const char *find_installation(es_arena *arena, const char *prefix, const char *program, const char *triple,
                                     es_version named)
{
    struct utsname host = {0};
    const char *best = NULL;
    unsigned best_rank = 0;

    uname(&host);
    const char *target = triple ? triple : es_arena_printf(arena, "%s-*linux*", host.machine);
    es_strings found = es_wildcard_expand(arena, prefix, es_arena_printf(arena, "lib*/gcc*/%s/[0-9]*", target));
    for (uint32_t i = 0; i < found.count; i++) {
        const char *folder = found.items[i];
        es_version version = es_version_read(last_component(folder));
        bool fits = (!named.major || named.major == version.major) &&
                    (!named.minor || !version.minor || named.minor == version.minor);

        if (fits && rank(version) > best_rank && !is_other_variant(folder, program) &&
            folder_at(arena, folder, "include")) {
            best = folder;
            best_rank = rank(version);
        }
    }
    return best;
}

/* Distributions name files by the major version alone. The driver holds the whole version as a string. */
static es_version complete_version(const char *program, es_version version)
{
    es_arena scratch = {0};
    const char *start = es_arena_printf(&scratch, "%u.", version.major);
    es_error ignored;
    char *bytes;
    size_t size = 0;

    if (!es_file_read_up_to(&scratch, program, ES_LARGEST_COMPILER_DRIVER, &bytes, &size, &ignored))
        size = 0;
    for (size_t at = 0; at < size && !version.minor; at += strlen(bytes + at) + 1) {
        const char *space = strrchr(bytes + at, ' ');
        const char *text = es_has_prefix(bytes + at, start) || !space ? bytes + at : space + 1;

        if (es_has_prefix(text, start) && strchr(text + strlen(start), '.'))
            version = es_version_read(text);
    }
    es_arena_free(&scratch);
    return version;
}

static void add_cpp_headers(es_arena *arena, es_toolchain *toolchain, const char *folder, const char *triple)
{
    const char *const parts[] = {".", triple, "backward"};

    for (size_t i = 0; folder && i < ES_COUNT(parts); i++)
        if (folder_at(arena, folder, parts[i]))
            ES_PUSH(arena, &toolchain->cpp_headers, es_path_join(arena, folder, parts[i]));
}

/* The first of `places`, which ends with NULL, that is a folder below `base`. */
static const char *first_folder(es_arena *arena, const char *base, const char *const *places)
{
    const char *found = NULL;

    for (; base && *places && !found; places++)
        found = folder_at(arena, base, *places);
    return found;
}

static void find_headers(es_arena *arena, es_toolchain *toolchain, const char *prefix)
{
    const char *triple = last_component(es_path_folder(arena, toolchain->installation));
    const char *library = es_arena_printf(arena, "include/c++/%s", last_component(toolchain->installation));
    const char *folder = NULL;

    toolchain->c_headers = first_folder(arena, prefix,
                                        (const char *[]){es_arena_printf(arena, "%s/include", triple),
                                                         es_arena_printf(arena, "lib/%s/include", triple), NULL});
    toolchain->sysroot =
        first_folder(arena, folder_at(arena, prefix, triple), (const char *[]){"sysroot", "sys-root", "libc", NULL});
    if (toolchain->c_headers)
        folder = folder_at(arena, es_path_folder(arena, toolchain->c_headers), library);
    if (!folder)
        folder = folder_at(arena, toolchain->installation, "include/c++");
    add_cpp_headers(arena, toolchain, folder, triple);
}

es_toolchain es_toolchain_of_gcc(es_arena *arena, const char *program, const char *triple, es_version named)
{
    const char *prefix = program ? es_path_folder(arena, es_path_folder(arena, program)) : "/usr";
    es_toolchain found = {.version = named, .installation = find_installation(arena, prefix, program, triple, named)};

    if (found.installation) {
        es_version installed = es_version_read(last_component(found.installation));

        if (!named.minor)
            found.version = installed;
        find_headers(arena, &found, prefix);
    }
    if (program && found.version.major && !found.version.minor)
        found.version = complete_version(program, found.version);
    if (!found.version.major) {
        const char *system = find_installation(arena, "/usr", NULL, NULL, named);

        found.version.major = system ? es_version_read(last_component(system)).major : ASSUMED_MAJOR;
    }
    /* From GCC 5 on, the first release of a series is X.1. */
    if (found.version.major >= 5 && !found.version.minor)
        found.version.minor = 1;
    return found;
}

es_toolchain es_toolchain_of_clang(es_arena *arena, const char *program, const char *triple, es_version named)
{
    es_toolchain found = {.version = named};

    if (!program)
        return found;
    const char *folder = es_path_folder(arena, program);
    es_strings resources = es_wildcard_expand(arena, es_path_folder(arena, folder), "lib/clang/[0-9]*");
    ES_EACH(resource, &resources) {
        es_version version = es_version_read(last_component(*resource));

        if ((!named.major || named.major == version.major) && rank(version) > rank(found.version))
            found.version = version;
    }
    if (!triple)
        return found;
    found.sysroot =
        first_folder(arena, folder, (const char *[]){"../sysroot", "cache/sysroot", "../share/wasi-sysroot", NULL});
    found.c_headers = folder_at(arena, folder, es_arena_printf(arena, "../%s/include", triple));
    if (found.c_headers)
        add_cpp_headers(arena, &found, folder_at(arena, found.c_headers, "c++/v1"), triple);
    return found;
}
