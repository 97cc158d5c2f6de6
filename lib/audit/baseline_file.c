#include "audit/baseline_file.h"

#include "audit/comparison.h"
#include "base/file.h"
#include "base/shell.h"

bool es_baseline_file_locate(es_audit *audit, es_baseline_file *file, es_error *err)
{
    const char *setting = audit->rules.baseline;

    file->path = es_path_join(audit->arena, audit->project.root, setting);
    file->name = es_audit_shown_path(audit, es_path_relative(audit->project.root, file->path));
    if (!*setting || strcmp(file->path, audit->project.root) == 0)
        return es_error_set(err, "`baseline:` must name a file, or a folder of its own");
    if (es_has_suffix(setting, "/"))
        file->path = es_arena_printf(audit->arena, "%s/", file->path);
    return true;
}

static bool load(es_audit *audit, const es_tree *tree, es_baseline_file *file, es_error *err)
{
    bool is_found;

    if (!es_baseline_file_locate(audit, file, err) ||
        !es_baseline_load(audit->arena, tree, file->path, file->name, &file->baseline, &is_found, err))
        return false;
    if (!is_found && tree && es_file_exists(file->path))
        return es_error_set(err, "the baseline is not staged; add it with: git add %s",
                            es_shell_quote(audit->arena, file->name));
    if (!is_found)
        return es_error_set(err, "there is no baseline at %s; make the first one with: %s", file->name,
                            audit->request.init_command);
    es_comparison_assume_reviews(audit, &file->baseline);
    return true;
}

bool es_baseline_file_load(es_audit *audit, es_baseline_file *file, es_error *err)
{
    return load(audit, audit->tree, file, err);
}

bool es_baseline_file_load_for_writing(es_audit *audit, es_baseline_file *file, es_error *err)
{
    /* Start from the copy that will be written, so that no edit to it is lost. */
    if (!load(audit, audit->request.stages_rows ? audit->tree : NULL, file, err))
        return false;
    if (file->baseline.revision > ES_ANALYSIS_REVISION)
        return es_error_set(
            err, "%s was written by a newer esaudit (analysis %u, and this one has %d); install that to update it",
            file->name, file->baseline.revision, ES_ANALYSIS_REVISION);
    return true;
}

bool es_baseline_file_reload(es_audit *audit, es_baseline_file *file, es_error *err)
{
    es_baseline before = file->baseline;

    if (!es_baseline_file_load_for_writing(audit, file, err))
        return false;
    es_rivals_note(audit->arena, &file->rivals, &before, &file->baseline);
    return true;
}

bool es_baseline_file_spares_rivals(const es_baseline_file *file, const es_baseline *next, es_error *err)
{
    const es_row *row = es_rivals_undone(&file->rivals, &file->baseline, next);
    bool is_review = row && row->status == ES_ROW_REVIEWED && *row->reviewer;

    return !row || es_error_set(err,
                                "the row of %s in %s was %s%s while this ran, so nothing is written; look at it, "
                                "then run the command again",
                                row->function, file->name, is_review ? "reviewed by " : "changed",
                                is_review ? row->reviewer : "");
}

bool es_baseline_file_write(es_baseline_file *file, const es_baseline *next, bool *is_changed, es_error *err)
{
    es_arena scratch = {0};
    es_baseline now;
    bool is_found;
    bool ok = es_baseline_load(&scratch, NULL, file->path, file->name, &now, &is_found, err);

    if (ok && strcmp(es_baseline_format(&scratch, &now), es_baseline_format(&scratch, &file->baseline)) != 0)
        ok =
            es_error_set(err, "%s was edited while this ran, so nothing is written; run the command again", file->name);
    ok = ok && es_baseline_write(&scratch, file->path, next, is_changed, err);
    es_arena_free(&scratch);
    if (ok)
        file->baseline = *next;
    return ok;
}
