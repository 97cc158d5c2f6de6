#include "record.h"

#include "base/file.h"
#include "report/json.h"

bool es_record_locate(es_audit *audit, es_baseline_file *file, es_error *err)
{
    const char *setting = audit->rules.baseline;

    file->path = es_path_join(audit->arena, audit->project.root, setting);
    file->name = es_printer_path(&audit->log, es_path_relative(audit->project.root, file->path));
    if (!*setting || setting[strlen(setting) - 1] == '/' || es_file_is_folder(file->path))
        return es_error_set(err, "the baseline %s is a folder; `baseline:` must name a file", file->name);
    return true;
}

bool es_record_load(es_audit *audit, es_baseline_file *file, es_error *err)
{
    static const es_strings no_paths;

    if (!es_record_locate(audit, file, err))
        return false;
    if (!es_file_exists(file->path))
        return es_error_set(err, "there is no baseline at %s; make the first one with: %s", file->name,
                            es_options_suggest(audit->arena, audit->options, "init",
                                               audit->options->has_flags ? &audit->operands : &no_paths));
    return es_baseline_read(audit->arena, file->path, file->name, &file->baseline, err);
}

typedef struct sight {
    es_audit *audit;
    es_map seen; /* the files that this run has looked at: those with a result, and the listed units */
} sight;

static sight make_sight(es_audit *audit)
{
    sight view = {.audit = audit};

    ES_EACH(function, &audit->results.functions)
        es_map_put(audit->arena, &view.seen, function->definition->at.file, function);
    ES_EACH(unit, &audit->commands.units) {
        if (es_selection_lists_file(audit->selection, unit->name))
            es_map_put(audit->arena, &view.seen, unit->name, unit);
    }
    return view;
}

/* A command line that names some files says nothing of the others, unless they are excluded or deleted. */
static bool is_out_of_sight(void *context, es_name file)
{
    const sight *view = context;
    es_audit *audit = view->audit;

    if (!audit->options->has_flags && es_selection_lists_file(audit->selection, file))
        return false;
    return !es_map_get(&view->seen, file) && !es_selection_is_excluded(audit->selection, file) &&
           es_file_exists(es_path_join(audit->arena, audit->project.root, file));
}

bool es_record_compare(es_audit *audit, const es_baseline_file *file, es_gate *out, es_error *err)
{
    bool is_narrowed = audit->options->has_flags || audit->options->include.count;
    sight view = make_sight(audit);
    es_gate_options options = {
        .revision = ES_ANALYSIS_REVISION, .is_out_of_sight = is_narrowed ? is_out_of_sight : NULL, .context = &view};
    es_strings recorded = {0};

    ES_EACH(setting, &audit->rules.checks)
        ES_PUSH(audit->arena, &options.severities, (es_gate_severity){setting->check, setting->severity});
    ES_EACH(row, &file->baseline.rows)
        ES_PUSH(audit->arena, &recorded, row->file);
    if (!es_audit_verify_paths(audit, &recorded, err))
        return false;
    *out = es_gate_compare(audit->arena, &file->baseline, &audit->results, &options);
    return true;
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
