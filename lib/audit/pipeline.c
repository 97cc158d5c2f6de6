#include "audit/pipeline.h"

#include "audit/coverage.h"
#include "audit/header_only.h"
#include "audit/requirements.h"
#include "base/file.h"
#include "base/spelling.h"
#include "cache/bundles.h"
#include "checks/checks.h"
#include "declared/declared.h"
#include "extract/workers.h"
#include "rules/standards.h"

#include <inttypes.h>

bool es_audit_find_commands(es_audit *audit, es_error *err)
{
    const es_request *request = &audit->request;
    const char *database;

    if (audit->commands.units.count)
        return true;
    audit->paths = (es_strings){0};
    if (request->has_flags)
        return es_commands_from_files(audit->arena, &audit->project, &audit->request.operands, &request->flags,
                                      &audit->commands, err);
    ES_EACH(operand, &audit->request.operands)
        ES_PUSH(audit->arena, &audit->paths, es_project_spell(audit->arena, &audit->project, *operand));
    if (es_header_only_is_configured(audit))
        return es_header_only_find_commands(audit, err);
    return es_database_find(audit->arena, &audit->project, request->database, audit->rules.compile_commands, &database,
                            err) &&
           es_database_read(audit->arena, &audit->project, database, &audit->commands, err);
}

static bool select_files(es_audit *audit, es_error *err)
{
    es_scope_globs globs = es_audit_globs(audit, &audit->rules);

    ES_EACH(unit, &audit->commands.units)
        es_map_put(audit->arena, &audit->units, unit->name, unit);
    return es_selection_make(audit->arena, &audit->project, &audit->commands, &globs, &audit->selection, err);
}

static bool is_listed(void *context, const es_definition *definition)
{
    const es_audit *audit = context;

    if (audit->request.skips_levels)
        return false;
    return es_selection_is_listed(audit->selection, definition) ||
           (audit->query && es_query_matches(audit->query, definition));
}

static bool is_excluded(void *context, es_name file)
{
    const es_audit *audit = context;

    /* A unity build compiles the sources through generated wrappers. Those supply instantiations even when the build
     * folder that holds them is excluded. */
    return es_selection_is_excluded(audit->selection, file) &&
           !(es_map_get(&audit->extraction.wrappers, file) && es_selection_is_generated(audit->selection, file));
}

static bool extract(es_audit *audit, es_shard shard, es_buffer *shard_file, es_error *err)
{
    es_extract_options options = {.jobs = audit->request.jobs,
                                  .no_cache = audit->request.no_cache,
                                  .facts = audit->request.facts,
                                  .shard_file = shard_file,
                                  .shard = shard,
                                  .templates = {is_listed, is_excluded, audit, audit->rules.world_is_open},
                                  .progress = audit->observer.parsed,
                                  .context = audit->observer.context};

    return es_extract(audit->arena, &audit->project, &audit->commands, &audit->rules, &options, &audit->extraction,
                      err);
}

static bool complete_rules(es_audit *audit, es_error *err)
{
    es_declaring declaring = {
        .arena = audit->arena, .program = &audit->extraction.program, .tree = audit->tree, .root = audit->project.root};

    if (!es_declared_complete(&declaring, &audit->rules, err))
        return false;
    ES_EACH(warning, &declaring.warnings)
        es_audit_warn(audit, "%s", *warning);
    return true;
}

es_name es_audit_review_key(es_name file, es_name id, uint64_t hash)
{
    return es_intern_printf("%s\n%s\n%" PRIx64, file, id, hash);
}

static const es_review *review_of(void *context, const es_definition *definition)
{
    es_audit *audit = context;
    es_name key = es_audit_review_key(definition->at.file, definition->id, definition->hash);
    const es_review *review = es_map_get(&audit->reviews, key);

    if (review)
        ES_PUSH(audit->arena, &audit->reviews_used, key);
    return review;
}

static void attach_reviews(es_audit *audit)
{
    for (uint32_t i = 0; audit->reviews.count && i < audit->results.functions.count; i++) {
        es_result *function = &audit->results.functions.items[i];
        const es_definition *definition = function->definition;

        function->review =
            es_map_get(&audit->reviews, es_audit_review_key(definition->at.file, definition->id, definition->hash));
    }
}

static void add_idle_requirements(es_audit *audit)
{
    ES_EACH(finding, &audit->idle_requirements)
        ES_PUSH(&audit->derived, &audit->results.findings, *finding);
    es_results_sort_findings(&audit->results);
}

void es_audit_analyse(es_audit *audit)
{
    es_scope scope = {.is_listed = is_listed,
                      .is_excluded = is_excluded,
                      .context = audit,
                      .summary_bytes = (size_t)audit->summary_mib << 20,
                      .jobs = audit->request.jobs ? audit->request.jobs : es_workers_cores()};

    scope.review_of = audit->reviews.count ? review_of : NULL;
    es_arena_free(&audit->derived);
    audit->results = (es_results){.problems = audit->results.problems};
    audit->reviews_used = (es_names){0};
    audit->analysis = es_analyse(&audit->derived, &audit->extraction.program, &audit->rules, &scope, audit->summaries,
                                 &audit->results);
    if (audit->request.skips_levels)
        return;
    attach_reviews(audit);
    es_checks_run(audit->analysis, (es_sources){.tree = audit->tree, .root = audit->project.root}, &audit->results);
    es_standards_cite(&audit->derived, &audit->rules, &audit->results);
    add_idle_requirements(audit);
}

static bool collect_unit_errors(es_audit *audit, es_error *err)
{
    uint32_t failed = 0;
    es_name last = NULL;

    ES_EACH(error, &audit->extraction.errors) {
        es_problem problem = {error->at, error->unit, error->message, error->is_tolerated};

        ES_PUSH(audit->arena, &audit->results.problems, problem);
        audit->observer.problem(audit->observer.context, &problem);
        if (!error->is_tolerated && error->unit != last) {
            failed++;
            last = error->unit;
        }
    }
    ES_EACH(problem, &audit->extraction.untried)
        es_audit_warn(audit, "templates could not be tried with any argument, so their levels are assumed: %s",
                      *problem);
    if (!audit->extraction.has_failed)
        return true;
    return es_error_set(err,
                        "%s could not be parsed, so nothing was audited; fix the errors, or list the file under "
                        "`exclude` or `tolerate_errors` in " ES_CONFIG_NAME,
                        failed == 1 ? es_audit_shown_path(audit, last) : es_counted(audit->arena, failed, "file"));
}

bool es_audit_extract_shard(es_audit *audit, es_shard shard, es_buffer *file, es_error *err)
{
    bool ok = es_audit_find_commands(audit, err) && extract(audit, shard.count ? shard : (es_shard){1, 1}, file, err);

    return audit->observer.finished(audit->observer.context, err) && ok && collect_unit_errors(audit, err);
}

bool es_audit_run(es_audit *audit, es_error *err)
{
    bool ok = es_audit_find_commands(audit, err) && select_files(audit, err) &&
              extract(audit, (es_shard){0}, NULL, err) && complete_rules(audit, err);

    if (ok && !audit->extraction.has_failed) {
        audit->observer.analysing(audit->observer.context);
        if (!audit->request.no_cache && !audit->summaries) {
            audit->backend = es_bundles_open(audit->arena, audit->project.root, es_analysis_source_digest,
                                             (uint64_t)audit->rules.cache_limit << 20);
            audit->summaries = es_summary_cache_open(audit->backend);
        }
        if (!audit->query && !audit->request.skips_levels)
            audit->uncompiled = es_coverage_uncompiled(audit, audit->selection);
        es_audit_analyse(audit);
        if (!audit->query && !audit->request.skips_levels && !audit->idle_requirements.count) {
            audit->idle_requirements = es_requirements_idle(audit);
            add_idle_requirements(audit);
        }
    }
    return audit->observer.finished(audit->observer.context, err) && ok && collect_unit_errors(audit, err) &&
           es_rules_verify(&audit->rules, err);
}

static bool refuse_query(es_audit *audit, const char *target, es_error *err)
{
    es_strings names = {0};

    if (!audit->query->name)
        return es_error_set(err, "no function is defined at %s", target);
    ES_EACH(function, &audit->results.functions) {
        for (const char *name = function->definition->name; name; name = strstr(name, "::")) {
            name += strspn(name, ":");
            ES_PUSH(audit->arena, &names, name);
        }
    }
    const char *nearest = es_nearest_spelling(target, names.items, names.count);
    if (nearest)
        return es_error_set(err, "no function is named %s; did you mean %s?", target, nearest);
    return es_error_set(err, "no function is named %s; `esaudit scan` lists them", target);
}

bool es_audit_run_query(es_audit *audit, const char *target, es_results *out, es_error *err)
{
    audit->query = ES_NEW(audit->arena, es_query);
    *audit->query = es_query_parse(audit->arena, target);

    const char *file = audit->query->file;
    if (file && audit->request.has_flags && !audit->request.operands.count)
        ES_PUSH(audit->arena, &audit->request.operands, file);
    if (file && !es_file_exists(file))
        return es_error_set(err, "there is no file %s", file);
    if (file)
        audit->query->file = es_project_spell(audit->arena, &audit->project, file);
    if (!es_audit_run(audit, err))
        return false;
    *out = es_results_select(audit->arena, &audit->results, audit->query);
    return out->functions.count || refuse_query(audit, target, err);
}
