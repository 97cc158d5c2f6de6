#include "audit/since_rules.h"

#include "audit/coverage.h"
#include "audit/pipeline.h"
#include "base/file.h"
#include "baseline/history.h"
#include "baseline/row.h"
#include "checks/checks.h"
#include "declared/declared.h"
#include "rules/loosened.h"

static void add_relaxed(es_audit *audit, const char *message, es_findings *out)
{
    es_location at = {.file =
                          es_intern(audit->project.config ? es_path_relative(audit->project.root, audit->project.config)
                                                          : ES_CONFIG_NAME)};

    ES_PUSH(audit->arena, out,
            es_finding_as(ES_FINDING_RELAXED, (es_finding){.severity = ES_WARNING, .at = at, .message = message}));
}

/* The audit's own rules have been completed, so they are read again as they are written. */
static bool compare_settings(es_audit *audit, const es_rules *earlier, es_findings *out, es_error *err)
{
    es_rules written;

    if (!es_rules_load_from(audit->arena, audit->tree, audit->project.config, NULL, &written, err))
        return false;
    es_strings loosened = es_rules_loosened(audit->arena, earlier, &written);

    es_rules_close(&written);
    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++) {
        es_severity before = es_check_severity(earlier, check);
        es_severity after = es_check_severity(&audit->rules, check);

        if (after < before)
            add_relaxed(audit,
                        es_arena_printf(audit->arena, "the check %s went from %s to %s", check->name,
                                        es_severity_name(before), es_severity_name(after)),
                        out);
    }
    ES_EACH(message, &loosened)
        add_relaxed(audit, *message, out);
    return true;
}

static void add_if_dropped(es_audit *audit, es_selection *earlier, es_name file, es_map *told, es_findings *out)
{
    if (es_map_get(told, file) || !es_selection_lists_file(earlier, file) ||
        es_selection_lists_file(audit->selection, file))
        return;
    es_map_put(audit->arena, told, file, file);
    ES_PUSH(
        audit->arena, out,
        es_finding_as(
            ES_FINDING_OUT_OF_SCOPE,
            (es_finding){
                .severity = ES_WARNING,
                .at = {.file = file},
                .message = es_arena_printf(audit->arena, "%s would be audited under the earlier configuration", file),
                .cause = "files that a change of `include`, `exclude` or `unaudited` keeps out of the audit"}));
}

/* A new file has no rows to go missing, so the two scopes themselves are compared. */
static void compare_scopes(es_audit *audit, es_selection *earlier, es_map *told, es_findings *out)
{
    es_uncompiled_list uncompiled = es_coverage_uncompiled(audit, earlier);

    ES_EACH(symbol, &audit->extraction.program.symbols) {
        ES_EACH(body, &(*symbol)->bodies) {
            if (body->function->definition)
                add_if_dropped(audit, earlier, body->function->definition->at.file, told, out);
        }
    }
    ES_EACH(unit, &audit->commands.units)
        add_if_dropped(audit, earlier, unit->name, told, out);
    ES_EACH(each, &uncompiled)
        add_if_dropped(audit, earlier, each->file, told, out);
}

static es_name key_of(const es_result *function)
{
    return es_intern_printf("%s\n%s", function->definition->at.file, function->definition->id);
}

static es_name key_of_finding(es_arena *arena, const es_finding *finding)
{
    return es_intern_printf("%s\n%s", key_of(finding->function), es_tag_of_finding(arena, finding));
}

static const char *rule_behind(const es_result *function)
{
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role == ES_ROLE_RULE && evidence->note)
            return evidence->note;
    }
    return "a change of the configuration";
}

static void add_raised(es_audit *audit, const es_result *function, const char *predicate, es_findings *out)
{
    es_finding finding = es_history_finding(audit->arena, function, ES_FINDING_RAISED, ES_WARNING, predicate);

    finding.cause = es_arena_printf(audit->arena, "better than under the earlier rules: %s", rule_behind(function));
    ES_PUSH(audit->arena, out, finding);
}

/* A function that is None either way can still have lost a witness. */
static bool has_fewer_witnesses(const es_result *before, const es_result *after)
{
    return after->level == ES_NONE && after->witnesses.count < before->witnesses.count;
}

static void compare_results(es_audit *audit, const es_results *earlier, es_findings *out)
{
    es_arena *arena = audit->arena;
    es_map today = {0};

    ES_EACH(function, &audit->results.functions)
        es_map_put(arena, &today, key_of(function), function);
    ES_EACH(finding, &audit->results.findings) {
        if (finding->function)
            es_map_put(arena, &today, key_of_finding(arena, finding), finding);
    }
    ES_EACH(before, &earlier->functions) {
        const es_result *after = es_map_get(&today, key_of(before));

        if (after &&
            (after->level < before->level || (after->level == before->level && before->assumed && !after->assumed)))
            add_raised(audit, after,
                       es_arena_printf(arena, "is %s, and would be %s%s under the earlier rules",
                                       es_level_name(after->level), es_level_name(before->level),
                                       before->assumed ? " (assumed)" : ""),
                       out);
        else if (after && has_fewer_witnesses(before, after))
            add_raised(audit, after, "would have a further defect under the earlier rules", out);
    }
    ES_EACH(finding, &earlier->findings) {
        const es_result *after = finding->function ? es_map_get(&today, key_of(finding->function)) : NULL;

        if (after && finding->severity >= ES_WARNING && !es_map_get(&today, key_of_finding(arena, finding)))
            add_raised(audit, after,
                       es_arena_printf(arena, "would have a finding of %s under the earlier rules", finding->check),
                       out);
    }
}

bool es_since_rules(es_audit *audit, es_rules *rules, es_map *told, es_findings *out, es_error *err)
{
    es_declaring declaring = {
        .arena = audit->arena, .program = &audit->extraction.program, .tree = audit->tree, .root = audit->project.root};
    es_scope_globs globs = es_audit_globs(audit, rules);
    es_audit earlier = *audit;

    if (!compare_settings(audit, rules, out, err) || !es_declared_complete(&declaring, rules, err) ||
        !es_selection_make(audit->arena, &audit->project, &audit->commands, &globs, &earlier.selection, err))
        return false;
    compare_scopes(audit, earlier.selection, told, out);
    /* `exclude` takes overriders and instantiations away, so it can raise a level too. */
    earlier.rules = *rules;
    earlier.derived = (es_arena){0};
    es_audit_analyse(&earlier);
    compare_results(audit, &earlier.results, out);
    es_arena_free(&earlier.derived);
    if (es_rules_verify(rules, err))
        return true;
    if (audit->summaries)
        es_summary_cache_distrust(audit->summaries);
    return false;
}
