#include "since_rules.h"

#include "base/file.h"
#include "baseline/history.h"
#include "baseline/row.h"
#include "checks/checks.h"

static void add_relaxed(es_audit *audit, es_location at, const char *message, es_findings *out)
{
    at.file = es_intern(audit->project.config ? es_path_relative(audit->project.root, audit->project.config)
                                              : ES_CONFIG_NAME);
    ES_PUSH(audit->arena, out, (es_finding){.check = "relaxed", .severity = ES_WARNING, .at = at, .message = message});
}

static void compare_settings(es_audit *audit, const es_rules *earlier, es_findings *out)
{
    for (const es_check *check = es_checks; check < es_checks + es_check_count; check++) {
        es_severity before = es_check_severity(earlier, check);
        es_severity after = es_check_severity(&audit->rules, check);

        if (after < before)
            add_relaxed(audit, (es_location){0},
                        es_arena_printf(audit->arena, "the check %s went from %s to %s", check->name,
                                        es_severity_name(before), es_severity_name(after)),
                        out);
    }
    ES_EACH(glob, &audit->rules.tolerate_errors) {
        if (!es_tokens_have(&earlier->tolerate_errors, *glob))
            add_relaxed(audit, (es_location){0}, es_arena_printf(audit->arena, "errors in %s are now tolerated", *glob),
                        out);
    }
}

static es_name key_of(const es_result *function)
{
    return es_intern_printf("%s\n%s", function->definition->at.file, function->definition->id);
}

static es_name key_of_finding(es_arena *arena, const es_finding *finding)
{
    return es_intern_printf("%s\n%s", key_of(finding->function), es_token_of_finding(arena, finding));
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
    es_finding finding = es_history_finding(audit->arena, function, "raised", ES_WARNING, predicate);

    finding.cause = es_arena_printf(audit->arena, "better than under the earlier rules: %s", rule_behind(function));
    ES_PUSH(audit->arena, out, finding);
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
    }
    ES_EACH(finding, &earlier->findings) {
        const es_result *after = finding->function ? es_map_get(&today, key_of(finding->function)) : NULL;

        if (after && finding->severity >= ES_WARNING && !es_map_get(&today, key_of_finding(arena, finding)))
            add_raised(audit, after,
                       es_arena_printf(arena, "would have a finding of %s under the earlier rules", finding->check),
                       out);
    }
}

bool es_since_rules(es_audit *audit, const es_rules *rules, es_findings *out, es_error *err)
{
    es_audit earlier = *audit;
    const es_strings *include = audit->options->include.count ? &audit->options->include : &audit->rules.include;

    compare_settings(audit, rules, out);
    /* `exclude` takes overriders and instantiations away, so it can raise a level too. */
    earlier.rules = *rules;
    earlier.derived = (es_arena){0};
    earlier.kept = NULL;
    if (!es_selection_make(audit->arena, &audit->project, &audit->commands, include, &rules->exclude,
                           &earlier.selection, err))
        return false;
    es_audit_analyse(&earlier);
    compare_results(audit, &earlier.results, out);
    es_arena_free(&earlier.derived);
    return es_rules_verify(rules, err);
}
