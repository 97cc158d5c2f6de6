#include "extract/tool.h"

#include "base/digest.h"
#include "front/installation.h"

#include <glob.h>
#include <sys/stat.h>

/* Identifies libclang by its file's size and time, since asking for its version would load it. A package gives the
 * file the same size and time on every machine. */
static uint64_t add_libclang(uint64_t digest)
{
    const char *path = es_installation_library();
    struct stat status = {0};

    stat(path, &status);
    digest = es_digest_text(digest, path);
    return es_digest_number(es_digest_number(digest, (uint64_t)status.st_size), (uint64_t)status.st_mtime);
}

/* Clang uses the C++ library of the newest GCC, so installing another GCC changes which headers are read without
 * editing any. */
static uint64_t add_compilers(uint64_t digest)
{
    static const char *const patterns[] = {"/usr/lib/gcc/*/*", "/usr/lib64/gcc/*/*", "/usr/include/c++/*"};

    for (size_t i = 0; i < ES_COUNT(patterns); i++) {
        glob_t found = {0};

        if (glob(patterns[i], 0, NULL, &found) == 0)
            for (size_t at = 0; at < found.gl_pathc; at++)
                digest = es_digest_text(digest, found.gl_pathv[at]);
        globfree(&found);
    }
    return digest;
}

/* The front end asks only whether a function has a model, so what a model does plays no part. */
static uint64_t add_models(uint64_t digest, const es_rules *rules)
{
    ES_EACH(model, &rules->models) {
        digest = es_digest_text(digest, es_pattern_text(model->match));
        digest = model->shape ? es_digest_text(digest, es_pattern_text(model->shape)) : es_digest_number(digest, 0);
    }
    return digest;
}

uint64_t es_tool_digest(const es_rules *rules)
{
    uint64_t own = es_digest_text(es_rules_audit_initialisers(rules), es_tool_source_digest);

    return add_models(add_compilers(add_libclang(own)), rules);
}
