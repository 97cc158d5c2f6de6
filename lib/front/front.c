#include "front/front.h"

#include "base/file.h"
#include "base/stack.h"
#include "base/text.h"
#include "front/bodies.h"
#include "front/entities/functions.h"
#include "front/parse/impersonation.h"
#include "front/preamble/shared_parse.h"
#include "front/roots.h"
#include "front/source/diagnostics.h"
#include "front/source/source.h"
#include "project/flags.h"

typedef struct job {
    es_entities entities;
    es_unit *unit;
    es_map listed_inputs;
    es_error *err;
    bool ok;
    bool needs_its_compiler; /* the unit has errors only in what it chooses for its own compiler */
} job;

es_arena *es_entities_arena(es_entities *entities)
{
    return entities->arena;
}

CXTranslationUnit es_entities_translation_unit(es_entities *entities)
{
    return entities->unit;
}

bool es_entities_predate_cxx17(const es_entities *entities)
{
    return entities->predates_cxx17;
}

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

static enum CXErrorCode parse_as(es_entities *e, bool may_impersonate, CXTranslationUnit *out)
{
    es_clang_arguments given = es_invocation_make(e, may_impersonate);

    return es_clang.parseTranslationUnit2(e->clang_index, e->request->file, given.arguments.items,
                                          (int)given.arguments.count, given.unsaved.items, given.unsaved.count,
                                          given.options, out);
}

/* What a library has for another compiler may use extensions that Clang lacks. Its code for Clang serves as well, as
 * long as the project's own code is the same for both. */
static void retry_as_clang(job *j)
{
    es_entities *e = &j->entities;
    CXTranslationUnit second = NULL;

    if (parse_as(e, false, &second) != CXError_Success)
        return;
    bool compiles = !es_invocation_has_errors(second);
    j->needs_its_compiler = compiles && es_impersonation_matters(e, second);
    if (compiles && !j->needs_its_compiler) {
        es_clang.disposeTranslationUnit(e->unit);
        e->unit = second;
    } else {
        es_clang.disposeTranslationUnit(second);
    }
}

static bool parse(job *j, es_error *err)
{
    es_entities *e = &j->entities;
    const char *file = e->request->file;
    const char *target = es_flags_value(&e->request->flags, "--target=");

    if (!es_overlay_find(e->request->overlay, file) && (!es_file_exists(file) || es_file_is_folder(file)))
        return es_error_set(err, "%s: no such file", file);
    enum CXErrorCode code = parse_as(e, true, &e->unit);
    if (code == CXError_Crashed)
        return es_error_set(err, "%s: libclang crashed while parsing it", file);
    if (code != CXError_Success)
        return es_error_set(err, "%s: libclang cannot parse it with these flags%s%s", file,
                            target ? ", or does not know the target " : "", target ? target : "");
    if (es_impersonation_arguments(e->scratch, &e->request->flags).count && es_invocation_has_errors(e->unit))
        retry_as_clang(j);
    e->file = es_source_name(e, file);
    return true;
}

/* Adds to the first error what the command has to do with it. */
static void explain_errors(job *j)
{
    const char *target = es_flags_value(&j->entities.request->flags, "--target=");
    es_diagnostic *first = j->unit->errors.items;

    if (!j->unit->errors.count)
        return;
    if (target && strstr(first->message, "' file not found"))
        first->message = es_intern_printf("%s (the target is %s: if this is a header of its toolchain, install that "
                                          "or build with --sysroot)",
                                          first->message, target);
    else if (j->needs_its_compiler)
        first->message = es_intern_printf("%s (libclang cannot parse what this unit has for its compiler: audit a "
                                          "build with clang++-%ld, or name the file in `tolerate_errors`)",
                                          first->message, es_clang_version);
}

static void add_input(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    job *j = data;
    const es_source *source = es_shared_is_script(file) ? NULL : es_source_of(&j->entities, file);

    (void)stack;
    (void)depth;
    if (source && !es_map_get(&j->listed_inputs, source)) {
        es_map_put(j->entities.scratch, &j->listed_inputs, source, source);
        ES_PUSH(j->entities.arena, &j->unit->inputs, source->path);
    }
}

static void hand_over(es_entities *e, es_unit *unit)
{
    ES_EACH(type, &e->types)
        ES_PUSH(e->arena, &unit->types, **type);
    ES_EACH(global, &e->globals)
        ES_PUSH(e->arena, &unit->globals, *global);
    ES_EACH(entry, &e->functions)
        ES_PUSH(e->arena, &unit->functions, (*entry)->function);
}

static void lower(job *j)
{
    es_entities *e = &j->entities;

    *j->unit = (es_unit){.file = e->file};
    e->predates_cxx17 = predates_cxx17(&e->request->flags);
    es_clang.getInclusions(e->unit, add_input, j);
    ES_SORT(&j->unit->inputs, es_compare_texts); /* a shared parse reads them in another order */
    es_diagnostics_read(e, j->unit);
    explain_errors(j);
    es_roots_enter(e);
    es_bodies_fill(e);
    hand_over(e, j->unit);
}

static bool start_clang(es_entities *e, es_error *err)
{
    /* Otherwise libclang parses on a thread of its own, whose stack deep nesting overflows. */
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    if (!es_clang_load(err))
        return false;
    /* Told to leave out a precompiled header's declarations, libclang lists the instantiated functions too. */
    e->clang_index = es_clang.createIndex(1, 0);
    return true;
}

static void run(void *context)
{
    job *j = context;
    es_entities *e = &j->entities;

    if (!start_clang(e, j->err))
        return;
    if ((j->ok = parse(j, j->err))) {
        lower(j);
        if (e->request->ends_process)
            return;
        es_clang.disposeTranslationUnit(e->unit);
    }
    es_clang.disposeIndex(e->clang_index);
}

bool es_front_load(es_error *err)
{
    return es_clang_load(err);
}

bool es_front_lower(es_arena *arena, const es_front_request *request, es_unit *out, es_error *err)
{
    es_arena scratch = {0};
    job j = {.entities = {.arena = arena, .scratch = &scratch, .request = request}, .unit = out, .err = err};

    es_run_on_large_stack(run, &j);
    es_arena_free(&scratch);
    return j.ok;
}

bool es_front_lower_shared(es_arena *arena, const es_front_request *request, const es_front_sharing *sharing,
                           es_unit *out)
{
    job j = {.entities = {.arena = arena, .scratch = arena, .request = request}, .unit = out};
    es_error ignored;

    if (!start_clang(&j.entities, &ignored))
        return false;
    es_clang_arguments invocation = es_invocation_make(&j.entities, true);
    if (!es_shared_parse(&j.entities, &invocation, sharing))
        return false;
    lower(&j);
    return true;
}
