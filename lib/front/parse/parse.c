#include "front/parse/parse.h"

#include "base/file.h"
#include "base/text.h"
#include "front/parse/impersonation.h"
#include "front/parse/invocation.h"
#include "front/source/source.h"
#include "project/flags.h"

/* The last `-std` counts. Without one, clang takes C++17. */
static bool predates_cxx17(const es_strings *flags)
{
    static const char *const versions[] = {"++98", "++03", "++0x", "++11", "++1y", "++14"};
    bool is_older = false;

    ES_EACH(flag, flags) {
        if (!es_has_prefix(*flag, "-std=") && strcmp(*flag, "-ansi") != 0)
            continue;
        is_older = strcmp(*flag, "-ansi") == 0;
        for (size_t i = 0; i < ES_COUNT(versions); i++)
            is_older |= strstr(*flag, versions[i]) != NULL;
    }
    return is_older;
}

void es_parse_start(es_tu *tu)
{
    /* Otherwise libclang parses on a thread of its own, whose stack deep nesting overflows. */
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    /* With excludeDeclarationsFromPCH set, libclang lists the instantiated functions too. */
    tu->clang_index = es_clang.createIndex(1, 0);
    tu->predates_cxx17 = predates_cxx17(&tu->request->flags);
}

void es_parse_keep_preambles_in_memory(es_tu *tu)
{
    CXIndexOptions options = {.Size = sizeof options, .ExcludeDeclarationsFromPCH = 1, .StorePreamblesInMemory = 1};

    es_clang.disposeIndex(tu->clang_index);
    tu->clang_index = es_clang.createIndexWithOptions(&options);
}

static enum CXErrorCode parse_as(es_tu *tu, bool may_impersonate, CXTranslationUnit *out)
{
    es_clang_arguments given = es_invocation_make(tu, may_impersonate);

    return es_clang.parseTranslationUnit2(tu->clang_index, tu->request->file, given.arguments.items,
                                          (int)given.arguments.count, given.unsaved.items, given.unsaved.count,
                                          given.options, out);
}

/* A library's code for another compiler may use extensions that Clang lacks. So parse again without impersonation,
 * and keep that result if it compiles and the project's own code does not test which compiler it has. */
static void retry_as_clang(es_tu *tu)
{
    CXTranslationUnit second = NULL;

    if (parse_as(tu, false, &second) != CXError_Success)
        return;
    bool compiles = !es_invocation_has_errors(second);
    tu->needs_its_compiler = compiles && es_impersonation_matters(tu, second);
    if (compiles && !tu->needs_its_compiler) {
        es_clang.disposeTranslationUnit(tu->unit);
        tu->unit = second;
    } else {
        es_clang.disposeTranslationUnit(second);
    }
}

bool es_parse_unit(es_tu *tu, es_error *err)
{
    const char *file = tu->request->file;
    const char *target = es_flags_value(&tu->request->flags, "--target=");

    if (!es_overlay_find(tu->request->overlay, file) && (!es_file_exists(file) || es_file_is_folder(file)))
        return es_error_set(err, "%s: no such file", file);
    enum CXErrorCode code = parse_as(tu, true, &tu->unit);
    while (code == CXError_Success && es_impersonation_exempt(tu, tu->unit)) {
        es_clang.disposeTranslationUnit(tu->unit);
        code = parse_as(tu, true, &tu->unit);
    }
    if (code == CXError_Crashed)
        return es_error_set(err, "%s: libclang crashed while parsing it", file);
    if (code != CXError_Success)
        return es_error_set(err, "%s: libclang cannot parse it with these flags%s%s", file,
                            target ? ", or does not know the target " : "", target ? target : "");
    if (es_impersonation_arguments(tu).count && es_invocation_has_errors(tu->unit))
        retry_as_clang(tu);
    tu->file = es_source_name(tu, file);
    return true;
}

void es_parse_explain_errors(const es_tu *tu, es_unit *unit)
{
    const char *target = es_flags_value(&tu->request->flags, "--target=");
    es_diagnostic *first = unit->errors.items;

    if (!unit->errors.count)
        return;
    if (target && strstr(first->message, "' file not found"))
        first->message = es_intern_printf("%s (the target is %s: if this is a header of its toolchain, install that "
                                          "or build with --sysroot)",
                                          first->message, target);
    else if (tu->needs_its_compiler)
        first->message = es_intern_printf("%s (libclang cannot parse what this unit has for its compiler: audit a "
                                          "build with clang++-%ld, or name the file in `tolerate_errors`)",
                                          first->message, es_clang_version);
}
