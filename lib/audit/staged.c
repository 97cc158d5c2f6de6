#include "audit/staged.h"

#include "base/file.h"
#include "baseline/merge.h"
#include "git/index.h"
#include "project/layout.h"

bool es_staged_open(es_audit *audit, es_error *err)
{
    es_overlay *overlay = ES_NEW(audit->arena, es_overlay);
    es_project *project = &audit->project;

    if (!es_git_open(audit->arena, project->root, &audit->git, err) ||
        !es_git_index_overlay(&audit->git, es_layout_is_build_folder, overlay, err))
        return es_error_wrap(err, "reading what is staged");
    project->overlay = overlay;
    audit->tree = es_overlay_tree(audit->arena, overlay);

    /* The work tree may have lost the configuration that the index has. */
    for (const char *folder = project->working; !project->config && strlen(folder) >= strlen(audit->git.top);
         folder = es_path_folder(audit->arena, folder)) {
        const es_blob *config = es_overlay_find(overlay, es_path_join(audit->arena, folder, ES_CONFIG_NAME));

        if (config) {
            project->config = config->path;
            project->root = folder;
        }
        if (strcmp(folder, "/") == 0)
            break;
    }
    return true;
}

bool es_staged_write(es_audit *audit, const es_baseline_file *file, const es_baseline *next, bool *is_changed,
                     es_error *err)
{
    es_arena *arena = audit->arena;
    es_blobs changes = {0};
    es_baseline unstaged;
    bool is_found;
    bool is_written;

    if (!es_baseline_changes(arena, audit->tree, file->path, next, &changes, err))
        return false;
    *is_changed = changes.count > 0;
    if (!changes.count)
        return true;
    ES_EACH(change, &changes) /* A symbolic link stays one. */
        change->path = es_project_resolve(arena, "/", change->path);
    if (!es_baseline_load(arena, NULL, file->path, file->name, &unstaged, &is_found, err) ||
        !es_git_stage(&audit->git, &changes, err))
        return false;
    es_merge merge = es_baseline_merge(arena, &file->baseline, &unstaged, next);
    return !is_found || es_baseline_write(arena, file->path, &merge.baseline, &is_written, err);
}
