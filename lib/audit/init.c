#include "audit/init.h"

#include "audit/comparison.h"
#include "audit/init_config.h"
#include "audit/pipeline.h"
#include "base/file.h"
#include "baseline/findings.h"

static const char *config_path(const es_audit *audit)
{
    return es_path_join(audit->arena, audit->project.root, ES_CONFIG_NAME);
}

/* The audit runs under the configuration that it is going to write. `*out` stays NULL when the project has one. */
static bool adopt_config(es_audit *audit, const char **out, es_error *err)
{
    es_overlay *draft = ES_NEW(audit->arena, es_overlay);

    if (audit->project.config)
        return true;
    if (!es_audit_find_commands(audit, err) || !es_init_config(audit, out, err))
        return false;
    es_overlay_add(audit->arena, draft, (es_blob){config_path(audit), *out, strlen(*out)});
    return es_audit_load_rules(audit, es_overlay_tree(audit->arena, draft), config_path(audit), err);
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
              (!config || es_file_replace(config_path(audit), config, strlen(config), err)) &&
              es_baseline_write(audit->arena, file->path, &file->baseline, &is_changed, err);

    es_baseline_unlock(lock);
    return ok;
}

bool es_audit_init(es_audit *audit, es_init_outcome *out, es_error *err)
{
    es_baseline_file *file = &out->file;
    const char *config = NULL;
    es_gate gate;

    *out = (es_init_outcome){0};
    if (!es_baseline_file_locate(audit, file, err) || !check_absent(file, err) || !adopt_config(audit, &config, err) ||
        !es_audit_run(audit, err) || !es_comparison_run(audit, &file->baseline, &gate, err))
        return false;
    gate.options.variant = ""; /* the first rows are the shared ones */
    out->update = es_update_plan(&gate, &audit->paths, NULL);
    file->baseline = out->update.baseline;
    if (!write_files(audit, config, file, err))
        return false;
    gate = es_gate_compare(audit->arena, &file->baseline, &audit->results,
                           &(es_gate_options){.revision = ES_ANALYSIS_REVISION});
    out->recorded = es_gate_findings(&gate);
    return true;
}
