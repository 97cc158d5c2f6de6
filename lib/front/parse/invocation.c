#include "front/parse/invocation.h"

#include "base/text.h"
#include "front/parse/impersonation.h"
#include "front/source/diagnostics.h"
#include "project/flags.h"

bool es_invocation_has_errors(CXTranslationUnit unit)
{
    es_arena scratch = {0};
    bool has_errors = es_diagnostics_errors(&scratch, unit).count > 0;

    es_arena_free(&scratch);
    return has_errors;
}

/* Forced headers are left out, since they take long. */
bool es_invocation_is_accepted(es_tu *tu, const es_clang_arguments *invocation)
{
    struct CXUnsavedFile empty = {"/esaudit-empty.cpp", "", 0};
    CXTranslationUnit unit = NULL;

    if (es_clang.parseTranslationUnit2(tu->clang_index, empty.Filename, invocation->arguments.items,
                                       (int)invocation->arguments.count, &empty, 1, CXTranslationUnit_SingleFileParse,
                                       &unit) != CXError_Success)
        return false;
    bool ok = !es_invocation_has_errors(unit);
    es_clang.disposeTranslationUnit(unit);
    return ok;
}

/* `is_left_out` has an element for each of the request's flags. */
static es_clang_arguments assemble(es_tu *tu, const bool *is_left_out, bool may_impersonate)
{
    const es_strings *flags = &tu->request->flags;
    es_strings identity = may_impersonate ? es_impersonation_arguments(tu) : (es_strings){0};
    es_clang_arguments made = {.options = CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_KeepGoing};

    ES_PUSH(tu->scratch, &made.arguments,
            es_arena_printf(tu->scratch, "-working-directory=%s", tu->request->directory));
    /* Left to itself, a libclang that was moved or is reached through a link may miss its headers. */
    if (tu->resources)
        ES_PUSH(tu->scratch, &made.arguments, es_arena_printf(tu->scratch, "-resource-dir=%s", tu->resources));
    ES_EACH(argument, &identity)
        ES_PUSH(tu->scratch, &made.arguments, *argument);
    for (uint32_t i = 0; i < flags->count; i++)
        if (!is_left_out[i] && !es_has_prefix(flags->items[i], ES_FLAG_GCC) &&
            !es_has_prefix(flags->items[i], ES_FLAG_CLANG))
            ES_PUSH(tu->scratch, &made.arguments, flags->items[i]);
    /* Turn warnings off, and report every error however many there are. */
    ES_PUSH(tu->scratch, &made.arguments, "-w");
    ES_PUSH(tu->scratch, &made.arguments, "-ferror-limit=0");
    ES_PUSH(tu->scratch, &made.arguments, "-fno-delayed-template-parsing");
    return made;
}

static bool accepts(es_tu *tu, const bool *is_left_out)
{
    es_clang_arguments trial = assemble(tu, is_left_out, false);

    return es_invocation_is_accepted(tu, &trial);
}

/* If libclang refuses the flags, drops all tuning flags and restores them one by one. A flag may need a later one,
 * so this repeats until no more can be restored. */
static void leave_out_refused(es_tu *tu, bool *is_left_out)
{
    const es_strings *flags = &tu->request->flags;
    bool has_tuning = false;

    ES_EACH(flag, flags)
        has_tuning |= es_flags_is_tuning(*flag);
    if (!has_tuning || accepts(tu, is_left_out))
        return;
    for (uint32_t i = 0; i < flags->count; i++)
        is_left_out[i] = es_flags_is_tuning(flags->items[i]);
    for (bool has_grown = accepts(tu, is_left_out); has_grown;) {
        has_grown = false;
        for (uint32_t i = 0; i < flags->count; i++) {
            if (!is_left_out[i])
                continue;
            is_left_out[i] = false;
            is_left_out[i] = !accepts(tu, is_left_out);
            has_grown |= !is_left_out[i];
        }
    }
}

es_clang_arguments es_invocation_make(es_tu *tu, bool may_impersonate)
{
    ES_ARRAY(bool) is_left_out = {0};

    for (uint32_t i = 0; i < tu->request->flags.count; i++)
        ES_PUSH(tu->scratch, &is_left_out, false);
    leave_out_refused(tu, is_left_out.items);
    es_clang_arguments made = assemble(tu, is_left_out.items, may_impersonate);
    if (tu->request->overlay)
        ES_EACH(file, &tu->request->overlay->files)
            ES_PUSH(tu->scratch, &made.unsaved, (struct CXUnsavedFile){(*file)->path, (*file)->text, (*file)->size});
    for (uint32_t i = 0; may_impersonate && i < tu->exempt_headers.count; i++)
        ES_PUSH(tu->scratch, &made.unsaved, tu->exempt_headers.items[i]);
    return made;
}
