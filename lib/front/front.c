#include "front/front.h"

#include "base/stack.h"
#include "base/text.h"
#include "front/archetypes/gaps.h"
#include "front/archetypes/search.h"
#include "front/bodies.h"
#include "front/entities/functions.h"
#include "front/installation.h"
#include "front/parse/parse.h"
#include "front/preamble/kept.h"
#include "front/preamble/shared_parse.h"
#include "front/roots.h"
#include "front/source/diagnostics.h"
#include "front/source/hidden.h"
#include "front/source/source.h"

typedef struct job {
    es_tu tu;
    es_unit *unit;
    es_map listed_inputs;
    es_templates templates;
    es_error *err;
    bool ok;
} job;

/* The folder of clang's own headers, found when the library is loaded. */
static const char *resources;

bool es_front_load(es_error *err)
{
    static bool is_loaded;
    static es_arena lasting;

    if (!is_loaded) {
        const char *library = es_installation_library();

        if ((is_loaded = es_clang_load(library, err)))
            resources = es_installation_resources(&lasting, library, es_clang_version);
    }
    return is_loaded;
}

static bool start(es_tu *tu, es_error *err)
{
    if (!es_front_load(err))
        return false;
    tu->resources = resources;
    es_parse_start(tu);
    return true;
}

static void add_input(CXFile file, CXSourceLocation *stack, unsigned depth, CXClientData data)
{
    job *j = data;
    const es_source *source = es_shared_is_script(file) ? NULL : es_source_of(&j->tu, file);

    (void)stack;
    (void)depth;
    if (source && !es_is_built_in_file(source->path) && es_map_add(j->tu.scratch, &j->listed_inputs, source))
        ES_PUSH(j->tu.arena, &j->unit->inputs, source->path);
}

static void lower(job *j)
{
    es_tu *tu = &j->tu;
    es_unit *unit = j->unit;
    es_semantics sema = {.tu = tu, .scratch = tu->scratch};
    es_entities entities = {.tu = tu, .sema = &sema, .arena = tu->arena, .scratch = tu->scratch};

    *unit = (es_unit){.file = tu->file};
    if (tu->precompiled)
        unit->inputs = es_kept_inputs(tu);
    else
        es_clang.getInclusions(tu->unit, add_input, j);
    ES_SORT(&unit->inputs, es_compare_texts); /* a shared parse reads them in another order */
    es_diagnostics_read(tu, unit);
    es_parse_explain_errors(tu, unit);
    es_roots_enter(&entities);
    es_bodies_fill(&entities);
    if (tu->request->templates.count)
        es_archetypes_mark(&entities, &j->templates);

    unit->closed_bodies = entities.closed_bodies;
    ES_EACH(type, &entities.types)
        ES_PUSH(tu->arena, &unit->types, **type);
    ES_EACH(global, &entities.globals)
        ES_PUSH(tu->arena, &unit->globals, *global);
    ES_EACH(entry, &entities.functions)
        ES_PUSH(tu->arena, &unit->functions, (*entry)->function);
}

static void run(void *context)
{
    job *j = context;
    es_tu *tu = &j->tu;

    if (!start(tu, j->err))
        return;
    if ((j->ok = tu->request->templates.count ? es_archetypes_parse(tu, &j->templates, j->err)
                                              : es_parse_unit(tu, j->err))) {
        lower(j);
        if (tu->request->ends_process)
            return;
        es_clang.disposeTranslationUnit(tu->unit);
    }
    es_clang.disposeIndex(tu->clang_index);
}

bool es_front_lower(es_arena *arena, const es_front_request *request, es_unit *out, es_error *err)
{
    es_arena scratch = {0};
    job j = {.tu = {.arena = arena, .scratch = &scratch, .request = request}, .unit = out, .err = err};

    es_run_on_large_stack(run, &j);
    es_arena_free(&scratch);
    return j.ok;
}

bool es_front_lower_shared(es_arena *arena, const es_front_request *request, const es_front_sharing *sharing,
                           es_unit *out)
{
    job j = {.tu = {.arena = arena, .scratch = arena, .request = request}, .unit = out};
    es_error ignored;

    if (!start(&j.tu, &ignored) || !es_shared_parse(&j.tu, sharing))
        return false;
    lower(&j);
    return true;
}

static void dispose(es_tu *tu)
{
    es_clang.disposeTranslationUnit(tu->unit);
    es_clang.disposeIndex(tu->clang_index);
}

/* After a failure, only what is in the arenas is left. */
static bool lower_over(job *j, const es_manifest *manifest)
{
    es_error ignored;

    if (!start(&j->tu, &ignored))
        return false;
    bool ok = es_kept_parse(&j->tu, manifest);
    if (ok)
        lower(j);
    if (ok && !j->tu.precompiled->is_in_doubt)
        return true;
    dispose(&j->tu);
    return false;
}

bool es_front_lower_precompiled(es_arena *arena, const es_front_request *request, const es_manifest *manifest,
                                es_unit *out)
{
    return lower_over(&(job){.tu = {.arena = arena, .scratch = arena, .request = request}, .unit = out}, manifest);
}

bool es_front_precompile(es_arena *arena, const es_front_request *request, es_manifest *manifest, es_unit *out)
{
    es_tu maker = {.arena = arena, .scratch = arena, .request = request};
    job first = {.tu = maker, .unit = out};
    es_error ignored;

    if (!start(&maker, &ignored) || !es_kept_make(&maker, manifest))
        return false;
    return lower_over(&first, manifest) || (es_kept_add_probes(&maker, &first.tu, manifest) &&
                                            es_front_lower_precompiled(arena, request, manifest, out));
}
