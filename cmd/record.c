#include "record.h"

#include "base/file.h"
#include "report/json.h"

bool es_record_locate(es_audit *audit, es_baseline_file *file, es_error *err)
{
    const char *setting = audit->rules.baseline;

    file->path = es_path_join(audit->arena, audit->project.root, setting);
    file->name = es_printer_path(&audit->log, es_path_relative(audit->project.root, file->path));
    if (!*setting || strcmp(file->path, audit->project.root) == 0)
        return es_error_set(err, "`baseline:` must name a file, or a folder of its own");
    if (es_has_suffix(setting, "/"))
        file->path = es_arena_printf(audit->arena, "%s/", file->path);
    return true;
}

bool es_record_load(es_audit *audit, es_baseline_file *file, es_error *err)
{
    static const es_strings no_paths;
    /* A command that writes the work tree's baseline starts from that one, so that no edit to it is lost. */
    bool writes = strcmp(audit->options->command, "update") == 0 || strcmp(audit->options->command, "review") == 0;
    const es_tree *tree = writes ? NULL : audit->tree;
    bool is_found;

    if (!es_record_locate(audit, file, err) ||
        !es_baseline_load(audit->arena, tree, file->path, file->name, &file->baseline, &is_found, err))
        return false;
    if (!is_found && tree && es_file_exists(file->path))
        return es_error_set(err, "the baseline is not staged; add it with: git add %s",
                            es_shell_quote(audit->arena, file->name));
    if (!is_found)
        return es_error_set(err, "there is no baseline at %s; make the first one with: %s", file->name,
                            es_options_suggest(audit->arena, audit->options, "init",
                                               audit->options->has_flags ? &audit->operands : &no_paths));
    es_record_trust_reviews(audit, &file->baseline);
    return true;
}

bool es_record_load_for_writing(es_audit *audit, es_baseline_file *file, es_error *err)
{
    if (!es_record_load(audit, file, err))
        return false;
    if (file->baseline.revision > ES_ANALYSIS_REVISION)
        return es_error_set(
            err, "%s was written by a newer esaudit (analysis %u, and this one has %d); install that to update it",
            file->name, file->baseline.revision, ES_ANALYSIS_REVISION);
    return true;
}

bool es_record_reload(es_audit *audit, es_baseline_file *file, es_error *err)
{
    es_baseline before = file->baseline;

    if (!es_record_load_for_writing(audit, file, err))
        return false;
    es_rivals_note(audit->arena, &file->rivals, &before, &file->baseline);
    return true;
}

bool es_record_spares_rivals(const es_baseline_file *file, const es_baseline *next, es_error *err)
{
    const es_row *row = es_rivals_undone(&file->rivals, &file->baseline, next);
    bool is_review = row && row->status == ES_ROW_REVIEWED && *row->reviewer;

    return !row || es_error_set(err,
                                "the row of %s in %s was %s%s while this ran, so nothing is written; look at it, "
                                "then run the command again",
                                row->function, file->name, is_review ? "reviewed by " : "changed",
                                is_review ? row->reviewer : "");
}

bool es_record_write(es_baseline_file *file, const es_baseline *next, bool *is_changed, es_error *err)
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

typedef struct sight {
    es_audit *audit;
    es_map seen; /* the files that this run has looked at: those with a result, and the listed units */
    bool is_narrowed;
    bool spares_lost; /* rows are being written, and a worker has failed on a file that is tolerated */
} sight;

static sight make_sight(es_audit *audit)
{
    const es_options *options = audit->options;
    bool updates = options->stages_rows || strcmp(options->command, "update") == 0;
    sight view = {.audit = audit,
                  .is_narrowed = options->has_flags || options->include.count,
                  .spares_lost = updates && audit->extraction.lost.count};

    ES_EACH(unit, &audit->commands.units) {
        if (es_selection_lists_file(audit->selection, unit->name))
            es_map_put(audit->arena, &view.seen, unit->name, unit);
    }
    for (uint32_t i = 0; view.spares_lost && i < audit->extraction.lost.count; i++)
        es_map_put(audit->arena, &view.seen, audit->extraction.lost.items[i], NULL);
    ES_EACH(function, &audit->results.functions)
        es_map_put(audit->arena, &view.seen, function->definition->at.file, function);
    return view;
}

/* A command line that names some files says nothing of the others, unless they are excluded or deleted. Nor does
 * a worker that fails say anything of its file, or of the headers that only it includes. */
static bool is_out_of_sight(void *context, es_name file)
{
    const sight *view = context;
    es_audit *audit = view->audit;
    bool is_listed = es_selection_lists_file(audit->selection, file);
    bool is_left_out = view->is_narrowed && (audit->options->has_flags || !is_listed);

    return (is_left_out || (view->spares_lost && is_listed)) && !es_map_get(&view->seen, file) &&
           !es_selection_is_excluded(audit->selection, file) &&
           es_file_exists(es_path_join(audit->arena, audit->project.root, file));
}

es_gate es_record_gate(es_audit *audit, const es_baseline *baseline, const es_rules *rules)
{
    sight view = make_sight(audit);
    es_gate_options options = {.revision = ES_ANALYSIS_REVISION,
                               .is_out_of_sight = view.is_narrowed || view.spares_lost ? is_out_of_sight : NULL,
                               .context = &view,
                               .variant = audit->options->variant};

    ES_EACH(setting, &rules->checks)
        ES_PUSH(audit->arena, &options.severities, (es_gate_severity){setting->check, setting->severity});
    return es_gate_compare(audit->arena, baseline, &audit->results, &options);
}

bool es_record_compare(es_audit *audit, const es_baseline_file *file, es_gate *out, es_error *err)
{
    es_strings recorded = {0};

    ES_EACH(row, &file->baseline.rows)
        if (!recorded.count || recorded.items[recorded.count - 1] != row->file)
            ES_PUSH(audit->arena, &recorded, row->file);
    if (!es_audit_verify_paths(audit, &recorded, err))
        return false;
    *out = es_record_settle(audit, &file->baseline);
    return es_rules_verify(&audit->rules, err);
}

void es_record_print_json(const es_results *results, const es_baseline_file *file, const es_update *update,
                          bool is_written)
{
    es_json json = es_json_begin(stdout, results);

    es_json_open(&json, "baseline", '{');
    es_json_text(&json, "file", file->name);
    es_json_bool(&json, "written", is_written);
    es_json_number(&json, "added", update->added);
    es_json_number(&json, "changed", update->changed);
    es_json_number(&json, "moved", update->moved);
    es_json_number(&json, "removed", update->removed);
    es_json_close(&json, '}');
    es_json_end(&json);
}
