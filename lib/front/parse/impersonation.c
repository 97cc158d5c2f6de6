#include "front/parse/impersonation.h"

#include "base/file.h"
#include "front/source/diagnostics.h"
#include "front/source/source.h"
#include "project/flags.h"
#include "project/project.h"
#include "project/toolchain.h"

/* clang-format off */
static const char *const for_every_version[] = {
    "-U__clang__", "-U__clang_major__", "-U__clang_minor__", "-U__clang_patchlevel__", "-U__clang_version__",
    "-U__clang_literal_encoding__", "-U__clang_wide_literal_encoding__", "-U__llvm__",
    /* The C library uses two GCC features that Clang lacks: `malloc(deallocator)`, and forwarding variable
     * arguments. */
    "-D__malloc__(...)=__malloc__", "-D__builtin_va_arg_pack()=0", "-D__builtin_va_arg_pack_len()=0",
};

/* GCC 13 has the _FloatN types in C++, and glibc then overloads on them. Its headers' guards keep it from doing so. */
static const char *const from_13_on[] = {
    "-D_BITS_FLOATN_H", "-D_BITS_FLOATN_COMMON_H", "-D_Float32=float", "-D_Float64=double", "-D_Float32x=double",
    "-D_Float64x=long double", "-D_Float128=__float128",
};
/* clang-format on */

/* How Clang's own macros begin, and the prefix of the same length under which an exempt header finds them. */
#define CLANG_PREFIX "__clang_"
#define EXEMPT_PREFIX "__esclg_"

static void impersonate_gcc(es_arena *arena, const char *version, es_strings *arguments)
{
    ES_PUSH(arena, arguments, es_arena_printf(arena, "-fgnuc-version=%s", version));
    ES_PUSH(arena, arguments, es_arena_printf(arena, "-D__VERSION__=\"%s\"", version));
    for (size_t i = 0; i < ES_COUNT(for_every_version); i++)
        ES_PUSH(arena, arguments, for_every_version[i]);
    for (size_t i = 0; es_version_read(version).major >= 13 && i < ES_COUNT(from_13_on); i++)
        ES_PUSH(arena, arguments, from_13_on[i]);
}

es_strings es_impersonation_arguments(const es_tu *tu)
{
    es_arena *arena = tu->scratch;
    const es_strings *flags = &tu->request->flags;
    const char *gcc = es_flags_value(flags, ES_FLAG_GCC), *clang = es_flags_value(flags, ES_FLAG_CLANG);
    es_version version = es_version_read(clang ? clang : "");
    es_strings arguments = {0};

    if (gcc)
        impersonate_gcc(arena, gcc, &arguments);
    if (clang && version.major != es_clang_version) {
        ES_PUSH(arena, &arguments, es_arena_printf(arena, "-D__clang_major__=%u", version.major));
        ES_PUSH(arena, &arguments, es_arena_printf(arena, "-D__clang_minor__=%u", version.minor));
        ES_PUSH(arena, &arguments, es_arena_printf(arena, "-D__clang_patchlevel__=%u", version.patch));
    }
    if (tu->exempt_headers.count) {
        ES_PUSH(arena, &arguments, "-D" EXEMPT_PREFIX "_");
        ES_PUSH(arena, &arguments, es_arena_printf(arena, "-D" EXEMPT_PREFIX "major__=%ld", es_clang_version));
    }
    return arguments;
}

static const char *path_of(const es_tu *tu, CXFile file)
{
    return es_project_resolve(tu->scratch, tu->request->directory, es_take_string(es_clang.getFileName(file)));
}

/* Whether it is a system header outside the root. */
static bool is_of_library(const es_tu *tu, CXTranslationUnit unit, CXFile file)
{
    return es_clang.Location_isInSystemHeader(es_clang.getLocationForOffset(unit, file, 0)) &&
           es_path_relative(tu->request->root, path_of(tu, file))[0] == '/';
}

static void exempt(es_tu *tu, CXTranslationUnit unit, CXFile file)
{
    const char *path = path_of(tu, file);
    es_blob content = {0};

    ES_EACH(known, &tu->exempt_headers)
        if (strcmp(known->Filename, path) == 0)
            return;
    content.text = es_clang.getFileContents(unit, file, &content.size);
    if (!es_blob_mentions(content, CLANG_PREFIX))
        return;
    char *text = es_arena_strndup(tu->scratch, content.text, content.size);

    for (char *at = text; (at = strstr(at, CLANG_PREFIX));)
        memcpy(at, EXEMPT_PREFIX, sizeof EXEMPT_PREFIX - 1);
    ES_PUSH(tu->scratch, &tu->exempt_headers, (struct CXUnsavedFile){path, text, content.size});
}

bool es_impersonation_exempt(es_tu *tu, CXTranslationUnit unit)
{
    if (!es_flags_value(&tu->request->flags, ES_FLAG_GCC))
        return false;
    es_clang_errors errors = es_diagnostics_errors(tu->scratch, unit);
    uint32_t before = tu->exempt_headers.count;

    ES_EACH(error, &errors) {
        CXFile file = NULL;

        es_clang.getExpansionLocation(es_clang.getDiagnosticLocation(*error), &file, NULL, NULL, NULL);
        if (file && is_of_library(tu, unit, file))
            exempt(tu, unit, file);
    }
    return tu->exempt_headers.count > before;
}

typedef struct search {
    es_tu *tu;
    CXTranslationUnit unit;
    bool is_found;
} search;

static void look_in(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    /* These include the macros by which Boost, Qt and Abseil name the compiler. */
    static const char *const words[] = {"__clang",     "__llvm__",    "__GNUC", "__GNUG__",   "BOOST_GCC",
                                        "BOOST_CLANG", "BOOST_COMP_", "Q_CC_",  "MIN_GNUC_V", "MIN_CLANG_V"};
    search *s = data;
    es_blob content = {0};

    (void)stack;
    (void)depth;
    if (is_of_library(s->tu, s->unit, file))
        return;
    content.text = es_clang.getFileContents(s->unit, file, &content.size);
    for (size_t i = 0; i < ES_COUNT(words); i++)
        s->is_found |= es_blob_mentions(content, words[i]);
}

bool es_impersonation_matters(es_tu *tu, CXTranslationUnit unit)
{
    search s = {tu, unit, false};

    es_clang.getInclusions(unit, look_in, &s);
    return s.is_found;
}
