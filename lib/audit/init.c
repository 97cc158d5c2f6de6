#include "audit/init.h"

#include "audit/comparison.h"
#include "audit/init_headers.h"
#include "audit/init_scope.h"
#include "audit/pipeline.h"
#include "base/file.h"
#include "base/shell.h"
#include "baseline/findings.h"
#include "git/tracked.h"

static const char *config_path(const es_audit *audit)
{
    return audit->project.config ? audit->project.config
                                 : es_path_join(audit->arena, audit->project.root, ES_CONFIG_NAME);
}

/* `*out` stays NULL when the project has a configuration that needs no change. */
static bool draft_config(es_audit *audit, es_init_settings *settings, const char **out, es_error *err)
{
    char *text;

    settings->scope.include = audit->request.include;
    if (!es_init_headers(audit, settings, err))
        return false;
    if (audit->project.config && !settings->is_header_only)
        return true;
    if (audit->project.config) {
        if (!es_file_read(audit->arena, audit->project.config, &text, NULL, err))
            return false;
        *out = es_init_config_extend(audit->arena, text, settings);
        return true;
    }
    if (!settings->is_header_only &&
        (!es_audit_find_commands(audit, err) ||
         (!settings->scope.include.count && !es_init_scope_of_build(audit, &settings->scope, err))))
        return false;
    *out = es_init_config(audit, settings);
    return true;
}

/* The audit runs under the configuration that it is going to write. */
static bool adopt_config(es_audit *audit, es_init_settings *settings, const char **out, es_error *err)
{
    es_overlay *draft = ES_NEW(audit->arena, es_overlay);

    if (!draft_config(audit, settings, out, err))
        return false;
    if (!*out)
        return true;
    es_overlay_add(audit->arena, draft, (es_blob){config_path(audit), *out, strlen(*out)});
    if (es_audit_load_rules(audit, es_overlay_tree(audit->arena, draft), config_path(audit), err))
        return true;
    return audit->project.config &&
           es_error_wrap(err, "cannot append `header_flags` to the configuration, so write it there yourself");
}

/* Starting over would accept every weakening and drop every review. */
static bool check_absent(const es_baseline_file *file, es_error *err)
{
    es_arena scratch = {0};
    es_blobs parts = {0};
    bool is_empty_folder = es_file_is_folder(file->path) &&
                           es_tree_read_folder(NULL, &scratch, file->path, ".tsv", &parts, err) && !parts.count;

    es_arena_free(&scratch);
    return is_empty_folder || !es_file_exists(file->path) ||
           es_error_set(err, "%s exists already; `esaudit update` renews it, or delete it to start over", file->name);
}

/* The configuration goes first: if the baseline cannot be written, `init` can be run again. */
static bool write_files(es_audit *audit, const char *config, const es_baseline_file *file, es_error *err)
{
    int lock = es_baseline_lock(audit->arena, file->path);
    bool is_changed;
    bool ok = check_absent(file, err) &&
              (!config || es_file_replace(es_project_resolve(audit->arena, "/", config_path(audit)), config,
                                          strlen(config), err)) &&
              es_baseline_write(audit->arena, file->path, &file->baseline, &is_changed, err);

    es_baseline_unlock(lock);
    return ok;
}

/* Some projects have git ignore all but the files that they list. */
static void warn_if_ignored(es_audit *audit, const es_baseline_file *file)
{
    const char *paths[] = {config_path(audit), file->path};
    es_tracked tracked = {0};
    es_error outside;
    es_git git;

    if (!es_git_open(audit->arena, audit->project.root, &git, &outside) || !es_tracked_read(&git, &tracked, &outside))
        return;
    for (size_t i = 0; i < ES_COUNT(paths); i++) {
        const char *path = es_project_resolve(audit->arena, "/", paths[i]);
        const char *shown = es_audit_shown_path(audit, es_path_relative(audit->project.root, path));

        if (!es_file_is_folder(path) && es_tracked_state(&tracked, path) == ES_IGNORED)
            es_audit_warn(audit, "git ignores %s; add it with: git add -f %s", shown,
                          es_shell_quote(audit->arena, shown));
    }
}

bool es_audit_init(es_audit *audit, es_init_outcome *out, es_error *err)
{
    es_baseline_file *file = &out->file;
    const char *config = NULL;
    es_gate gate;

    *out = (es_init_outcome){0};
    if (!es_baseline_file_locate(audit, file, err) || !check_absent(file, err) ||
        !adopt_config(audit, &out->settings, &config, err) || !es_audit_run(audit, err) ||
        !es_comparison_run(audit, &file->baseline, &gate, err))
        return false;
    gate.options.variant = ""; /* the first rows are the shared ones */
    out->update = es_update_plan(&gate, &audit->paths, NULL);
    file->baseline = out->update.baseline;
    if (!write_files(audit, config, file, err))
        return false;
    warn_if_ignored(audit, file);
    gate = es_gate_compare(audit->arena, &file->baseline, &audit->results,
                           &(es_gate_options){.revision = ES_ANALYSIS_REVISION});
    out->recorded = es_gate_findings(&gate);
    return true;
}
