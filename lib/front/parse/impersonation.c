#include "front/parse/impersonation.h"

#include "base/file.h"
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

static void impersonate_gcc(es_arena *arena, const char *version, es_strings *arguments)
{
    ES_PUSH(arena, arguments, es_arena_printf(arena, "-fgnuc-version=%s", version));
    ES_PUSH(arena, arguments, es_arena_printf(arena, "-D__VERSION__=\"%s\"", version));
    for (size_t i = 0; i < ES_COUNT(for_every_version); i++)
        ES_PUSH(arena, arguments, for_every_version[i]);
    for (size_t i = 0; es_version_read(version).major >= 13 && i < ES_COUNT(from_13_on); i++)
        ES_PUSH(arena, arguments, from_13_on[i]);
}

es_strings es_impersonation_arguments(es_arena *arena, const es_strings *flags)
{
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
    return arguments;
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
    const es_front_request *request = s->tu->request;
    const char *name = es_take_string(es_clang.getFileName(file));
    es_blob content = {0};

    (void)stack;
    (void)depth;
    if (es_clang.Location_isInSystemHeader(es_clang.getLocationForOffset(s->unit, file, 0)) &&
        es_path_relative(request->root, es_project_resolve(s->tu->scratch, request->directory, name))[0] == '/')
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
