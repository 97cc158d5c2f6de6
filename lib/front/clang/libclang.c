#include "front/clang/libclang.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

es_clang_functions es_clang;
long es_clang_version;

/* Returns the first function that `library` lacks, or NULL. */
static const char *fill_table(void *library)
{
    static const struct {
        const char *name;
        void *slot;
    } functions[] = {
#define ENTRY(name) {"clang_" #name, (void *)&es_clang.name},
        ES_CLANG_FUNCTIONS(ENTRY)
#undef ENTRY
    };
    const char *missing = NULL;

    for (size_t i = 0; i < ES_COUNT(functions); i++) {
        void *address = dlsym(library, functions[i].name);
        if (!address && !missing)
            missing = functions[i].name;
        memcpy(functions[i].slot, (const void *)&address, sizeof address);
    }
    return missing;
}

/* From "Debian clang version 19.1.7 (3)"; 0 when the library does not say. */
static long major_version(void)
{
    static const char marker[] = "version ";

    if (!es_clang.getClangVersion || !es_clang.getCString || !es_clang.disposeString)
        return 0;
    CXString text = es_clang.getClangVersion();
    const char *number = strstr(es_clang.getCString(text), marker);
    long major = number ? strtol(number + strlen(marker), NULL, 10) : 0;
    es_clang.disposeString(text);
    return major;
}

bool es_clang_load(const char *path, es_error *err)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        return es_error_set(err,
                            "cannot load libclang: %s (install libclang %d or later, or set ESAUDIT_LIBCLANG to one)",
                            dlerror(), ES_OLDEST_LIBCLANG);

    const char *missing = fill_table(library);
    long major = major_version();
    if (major && major < ES_OLDEST_LIBCLANG)
        return es_error_set(err, "%s is libclang %ld; version %d or later is needed (set ESAUDIT_LIBCLANG)", path,
                            major, ES_OLDEST_LIBCLANG);
    if (missing)
        return es_error_set(err, "%s is not libclang %d or later: it lacks %s", path, ES_OLDEST_LIBCLANG, missing);
    es_clang_version = major;
    return true;
}
