#include "audit/audit.h"

#include "audit/staged.h"
#include "base/setting.h"
#include "cache/bundles.h"
#include "checks/checks.h"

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
        !es_project_find(audit->arena, audit->request.config, &audit->project, err))
        return false;
    if (audit->request.is_staged && !es_staged_open(audit, err))
        return false;
    return es_audit_load_rules(audit, audit->tree, audit->project.config, err);
}

void es_audit_close(es_audit *audit)
{
    es_error ignored;

    if (audit->summaries) {
        if (!es_rules_verify(&audit->rules, &ignored))
            es_summary_cache_distrust(audit->summaries);
        es_summary_cache_store(audit->summaries);
        es_summary_cache_close(audit->summaries);
        es_bundles_close(audit->backend);
        audit->summaries = NULL;
    }
    if (audit->has_rules)
        es_rules_close(&audit->rules);
    audit->has_rules = false;
    es_arena_free(&audit->derived);
}

es_scope_globs es_audit_globs(const es_audit *audit, const es_rules *rules)
{
    return (es_scope_globs){audit->request.include.count ? audit->request.include : rules->include, rules->exclude,
                            rules->unaudited};
}

bool es_audit_compiles(const es_audit *audit, es_name file)
{
    return es_map_get(&audit->units, file) || es_map_get(&audit->extraction.program.inputs, file);
}

const char *es_audit_shown_path(const es_audit *audit, const char *file)
{
    return es_path_from_working(audit->arena, audit->project.root, audit->project.working, file);
}

void es_audit_warn(es_audit *audit, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    audit->observer.warning(audit->observer.context, es_arena_vprintf(audit->arena, format, arguments));
    va_end(arguments);
}
