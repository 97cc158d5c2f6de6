#include "audit/requirements.h"

#include "audit/coverage.h"
#include "checks/checks.h"
#include "project/layout.h"
#include "project/walk.h"

static const char check_name[] = "required-level";

bool es_requirement_applies(const es_audit *audit, const es_requirement *rule)
{
    ES_EACH(function, &audit->results.functions)
        if (es_pattern_matches(rule->match, function->definition->name))
            return true;
    return false;
}

static bool applies_in_another_build(es_audit *audit, const es_requirement *rule)
{
    ES_EACH(row, &audit->recorded.rows)
        if (es_pattern_matches(rule->match, es_id_name(row->function)) &&
            es_selection_lists_file(audit->selection, row->file) &&
            es_coverage_absence(audit, row) != ES_ABSENT_FROM_SOURCE)
            return true;
    return false;
}

static bool is_partial(es_audit *audit)
{
    if (audit->request.include.count || audit->extraction.lost.count)
        return true;
    if (!audit->request.has_flags)
        return false;
    es_names files = es_walk_listed_files(audit->arena, &audit->project, audit->selection);

    ES_EACH(file, &files)
        if (!es_audit_compiles(audit, *file))
            return true;
    return false;
}

static es_finding idle(es_arena *arena, const es_requirement *rule, es_severity severity)
{
    const char *pattern = es_pattern_text(rule->match);

    return (es_finding){
        .check = check_name,
        .severity = severity,
        .at = rule->origin.at,
        .message = es_arena_printf(arena, "the pattern \"%s\" of `require` matches no function in scope", pattern),
        .fix = "Correct the pattern, or remove it. It must match a whole qualified name, without parameters, template "
               "arguments or inline namespaces.",
        .key = pattern,
        .is_binding = severity == ES_ERROR};
}

es_findings es_requirements_idle(es_audit *audit)
{
    es_severity severity = es_check_severity_named(&audit->rules, check_name);
    es_findings found = {0};

    if (severity == ES_OFF || !audit->rules.require.count || is_partial(audit))
        return found;
    ES_EACH(rule, &audit->rules.require)
        if (!es_requirement_applies(audit, rule) && !applies_in_another_build(audit, rule))
            ES_PUSH(audit->arena, &found, idle(audit->arena, rule, severity));
    return found;
}
