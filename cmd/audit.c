#include "audit.h"

#include "base/file.h"
#include "base/setting.h"
#include "base/spelling.h"
#include "cache/bundles.h"
#include "checks/checks.h"
#include "coverage.h"
#include "declared/declared.h"
#include "progress.h"
#include "project/layout.h"
#include "output/text/text.h"
#include "staged.h"

#include <inttypes.h>

enum { DEFAULT_SUMMARY_MIB = 16 };

bool es_audit_load_rules(es_audit *audit, const es_tree *tree, const char *config, es_error *err)
{
    es_strings checks = es_check_names(audit->arena);

    if (audit->has_rules)
        es_rules_close(&audit->rules);
    audit->has_rules = es_rules_load_from(audit->arena, tree, config, &checks, &audit->rules, err);
    return audit->has_rules;
}

bool es_audit_open(es_audit *audit, es_error *err)
{
    audit->summary_mib = DEFAULT_SUMMARY_MIB;
    if (!es_setting_read("ESAUDIT_SUMMARIES", "MiB", 0, &audit->summary_mib, err) ||
        !es_project_find(audit->arena, audit->options->config, &audit->project, err))
        return false;
    if (audit->options->is_staged && !es_staged_open(audit, err))
        return false;
    audit->out.root = audit->log.root = audit->project.root;
    audit->out.working = audit->log.working = audit->project.working;
    return es_audit_load_rules(audit, audit->tree, audit->project.config, err);
}

static void print_statistics(const es_audit *audit)
{
    const char *wanted = getenv("ESAUDIT_STATISTICS");
    es_summary_cache_counts counts = audit->kept ? es_summary_cache_count(audit->kept) : (es_summary_cache_counts){0};

    if (!wanted || !*wanted)
        return;
    fprintf(stderr, "esaudit: units: %u parsed, %u cached\n", audit->extraction.parsed_count,
            audit->extraction.cached_count);
    if (audit->extraction.shared_count)
        fprintf(stderr, "esaudit: headers: shared by %u units\n", audit->extraction.shared_count);
    if (audit->kept)
        fprintf(stderr, "esaudit: summaries: %u derived, %u reused\n", counts.derived, counts.reused);
}

void es_audit_close(es_audit *audit)
{
    es_error ignored;

    print_statistics(audit);
    if (audit->kept) {
        /* A later run would not match the pattern again, and so not be told that it has run away. */
        if (es_rules_verify(&audit->rules, &ignored))
            es_summary_cache_store(audit->kept);
        es_summary_cache_close(audit->kept);
        es_bundles_close(audit->backend);
        audit->kept = NULL;
    }
    if (audit->has_rules)
        es_rules_close(&audit->rules);
    audit->has_rules = false;
    es_arena_free(&audit->derived);
}

void es_audit_warn(es_audit *audit, const char *message)
{
    es_print(&audit->log, ES_BOLD, "esaudit: ");
    es_print(&audit->log, ES_MAGENTA, "warning: ");
    es_print_line(&audit->log, "%s", message);
}

bool es_audit_find_commands(es_audit *audit, es_error *err)
{
    const es_options *options = audit->options;
    const char *database;

    if (audit->commands.units.count)
        return true;
    audit->paths = (es_strings){0};
    if (options->has_flags)
        return es_commands_from_files(audit->arena, &audit->project, &audit->operands, &options->flags,
                                      &audit->commands, err);
    ES_EACH(operand, &audit->operands)
        ES_PUSH(audit->arena, &audit->paths, es_project_spell(audit->arena, &audit->project, *operand));
    return es_database_find(audit->arena, &audit->project, options->database, audit->rules.compile_commands, &database,
                            err) &&
           es_database_read(audit->arena, &audit->project, database, &audit->commands, err);
}

es_scope_globs es_audit_globs(const es_audit *audit, const es_rules *rules)
{
    return (es_scope_globs){audit->options->include.count ? audit->options->include : rules->include, rules->exclude,
                            rules->unaudited};
}

static bool select_files(es_audit *audit, es_error *err)
{
    es_scope_globs globs = es_audit_globs(audit, &audit->rules);

    ES_EACH(unit, &audit->commands.units)
        es_map_put(audit->arena, &audit->units, unit->name, unit);
    return es_selection_make(audit->arena, &audit->project, &audit->commands, &globs, &audit->selection, err);
}

static bool extract(es_audit *audit, es_progress_line *progress, es_buffer *shard_file, es_error *err)
{
    es_extract_options options = {.jobs = audit->options->jobs,
                                  .no_cache = audit->options->no_cache,
                                  .facts = audit->options->facts,
                                  .shard_file = shard_file,
                                  .progress = es_progress_parsed,
                                  .context = progress};

    if (shard_file)
        options.shard = audit->options->shard.count ? audit->options->shard : (es_shard){1, 1};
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
        es_audit_warn(audit, *warning);
    return true;
}

static bool is_listed(void *context, const es_definition *definition)
{
    const es_audit *audit = context;

    if (audit->options->is_quick)
        return false;
    return es_selection_is_listed(audit->selection, definition) ||
           (audit->query && es_query_matches(audit->query, definition));
}

static bool is_excluded(void *context, es_name file)
{
    const es_audit *audit = context;

    /* Excluding the build folder does not take their instantiations from the sources of a unity build. */
    return es_selection_is_excluded(audit->selection, file) &&
           !(es_map_get(&audit->extraction.wrappers, file) && es_selection_is_generated(audit->selection, file));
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

void es_audit_analyse(es_audit *audit)
{
    es_scope scope = {.is_listed = is_listed,
                      .is_excluded = is_excluded,
                      .context = audit,
                      .summary_bytes = (size_t)audit->summary_mib << 20};

    scope.review_of = audit->reviews.count ? review_of : NULL;
    es_arena_free(&audit->derived);
    audit->results = (es_results){.problems = audit->results.problems};
    audit->reviews_used = (es_names){0};
    audit->analysis =
        es_analyse(&audit->derived, &audit->extraction.program, &audit->rules, &scope, audit->kept, &audit->results);
    if (audit->options->is_quick)
        return;
    es_checks_run(audit->analysis, (es_sources){.tree = audit->tree, .root = audit->project.root}, &audit->results);
    es_results_sort_findings(&audit->results);
}

static bool report_unit_errors(es_audit *audit, es_error *err)
{
    uint32_t failed = 0;
    es_name last = NULL;

    ES_EACH(error, &audit->extraction.errors) {
        es_problem problem = {error->at, error->unit, error->message, error->is_tolerated};

        ES_PUSH(audit->arena, &audit->results.problems, problem);
        es_text_problem(&audit->log, &problem);
        if (!error->is_tolerated && error->unit != last) {
            failed++;
            last = error->unit;
        }
    }
    if (!audit->extraction.has_failed)
        return true;
    return es_error_set(err,
                        "%s could not be parsed, so nothing was audited; fix the errors, or list the file under "
                        "`exclude` or `tolerate_errors` in " ES_CONFIG_NAME,
                        failed == 1 ? es_printer_path(&audit->log, last)
                                    : es_printer_count(&audit->log, failed, "file"));
}

bool es_audit_extract_shard(es_audit *audit, es_buffer *file, es_error *err)
{
    es_progress_line progress = es_progress_start(&audit->log);
    bool ok = es_audit_find_commands(audit, err) && extract(audit, &progress, file, err);

    es_progress_finish(&progress);
    return ok && report_unit_errors(audit, err);
}

bool es_audit_run(es_audit *audit, es_error *err)
{
    /* The log may be held back to be remembered; progress is neither. */
    es_printer live = {.arena = audit->arena, .stream = stderr, .has_color = audit->log.has_color};
    es_progress_line progress = es_progress_start(&live);
    bool ok = es_audit_find_commands(audit, err) && select_files(audit, err) && extract(audit, &progress, NULL, err) &&
              complete_rules(audit, err);

    if (ok && !audit->extraction.has_failed) {
        es_progress_stage(&progress, "Deriving the levels");
        if (!audit->options->no_cache && !audit->kept) {
            audit->backend = es_bundles_open(audit->arena, audit->project.root, es_analysis_source_digest,
                                             (uint64_t)audit->rules.cache_limit << 20);
            audit->kept = es_summary_cache_open(audit->backend);
        }
        if (!audit->query && !audit->options->is_quick)
            audit->uncompiled = es_coverage_uncompiled(audit, audit->selection);
        es_audit_analyse(audit);
    }
    ok = es_deadline_meet(audit->deadline, err) && ok;
    es_progress_finish(&progress);
    return ok && report_unit_errors(audit, err) && es_rules_verify(&audit->rules, err);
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

bool es_audit_run_query(es_audit *audit, es_results *out, es_error *err)
{
    const es_strings *operands = &audit->options->operands;

    if (!operands->count)
        return es_error_set(err, "`%s` needs a function: NAME or FILE:LINE", audit->options->command);
    if (operands->count > 1 && !audit->options->has_flags)
        return es_error_set(err, "`%s` takes one function, but \"%s\" follows it; quote a name that has spaces",
                            audit->options->command, operands->items[1]);
    audit->operands = (es_strings){0};
    for (uint32_t i = 1; i < operands->count; i++)
        ES_PUSH(audit->arena, &audit->operands, operands->items[i]);
    audit->query = ES_NEW(audit->arena, es_query);
    *audit->query = es_query_parse(audit->arena, operands->items[0]);

    const char *file = audit->query->file;
    if (file && audit->options->has_flags && !audit->operands.count)
        ES_PUSH(audit->arena, &audit->operands, file);
    if (file && !es_file_exists(file))
        return es_error_set(err, "there is no file %s", file);
    if (file)
        audit->query->file = es_project_spell(audit->arena, &audit->project, file);
    if (!es_audit_run(audit, err))
        return false;
    *out = es_results_select(audit->arena, &audit->results, audit->query);
    return out->functions.count || refuse_query(audit, operands->items[0], err);
}

static bool covers_any(const es_audit *audit, const char *path, const es_strings *known)
{
    ES_EACH(function, &audit->results.functions) {
        if (es_path_covers(path, function->definition->at.file))
            return true;
    }
    for (uint32_t i = 0; known && i < known->count; i++) {
        if (es_path_covers(path, known->items[i]))
            return true;
    }
    return false;
}

bool es_audit_compiles(const es_audit *audit, es_name file)
{
    return es_map_get(&audit->units, file) || es_map_get(&audit->extraction.program.inputs, file);
}

bool es_audit_verify_paths(es_audit *audit, const es_strings *known, es_error *err)
{
    for (uint32_t i = 0; i < audit->paths.count; i++) {
        const char *path = audit->paths.items[i];
        const char *typed = audit->operands.items[i];

        if (covers_any(audit, path, known))
            continue;
        if (!es_file_exists(typed))
            return es_error_set(err, "there is no file or folder %s", typed);
        if (es_layout_is_source(path) && !es_audit_compiles(audit, es_intern(path)))
            return es_error_set(err, "%s is not in %s; add it to the build, or give its flags after `--`", typed,
                                audit->commands.database);
        es_audit_warn(audit,
                      es_arena_printf(audit->arena, "no function in %s is listed; see `include` and `exclude`", typed));
    }
    if (!audit->results.functions.count && !audit->paths.count && !audit->options->is_quick)
        es_audit_warn(
            audit,
            es_arena_printf(audit->arena,
                            "no function is listed; see `include` and `exclude`, and whether the sources lie below %s",
                            audit->project.root));
    return true;
}
