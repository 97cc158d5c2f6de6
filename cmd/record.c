#include "record.h"

#include "base/file.h"
#include "coverage.h"
#include "edits.h"
#include "output/json/json.h"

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

/* What a gate asks about. */
typedef struct subject {
    es_audit *audit;
    const char *commit; /* that the baseline was read from; NULL for today's */
} subject;

static es_absence absence_of(void *context, const es_row *row)
{
    return es_coverage_absence(((subject *)context)->audit, row);
}

static const es_edits *edits_of(void *context, es_period period)
{
    const subject *own = context;

    return es_edits_since(own->audit, own->commit || period == ES_SINCE_RECORD ? own->commit : "HEAD");
}

static es_tallies failures_of(void *context, const es_result *function)
{
    es_audit *audit = ((subject *)context)->audit;

    return es_analysis_failures(audit->analysis, audit->arena, function);
}

es_gate es_record_gate(es_audit *audit, const es_baseline *baseline, const es_rules *rules, const char *commit)
{
    es_gate_options options = {.revision = ES_ANALYSIS_REVISION,
                               .variant = audit->options->variant,
                               .uncompiled = audit->uncompiled,
                               .absence_of = absence_of,
                               .edits_of = edits_of,
                               .failures_of = failures_of,
                               .context = es_arena_copy(audit->arena, &(subject){audit, commit}, sizeof(subject))};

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
    if (!es_coverage_verify_scope(audit, &file->baseline, err) || !es_audit_verify_paths(audit, &recorded, err))
        return false;
    *out = es_record_settle(audit, &file->baseline);
    return es_rules_verify(&audit->rules, err);
}

const char *es_record_describe_review(es_arena *arena, const es_row *row)
{
    es_buffer text = {0};

    es_buffer_printf(&text, "the review of %s", row->function);
    if (row->status == ES_ROW_REVIEWED)
        es_buffer_printf(&text, " as %s", es_row_cell(arena, row, ES_COLUMN_LEVEL));
    if (*row->reviewer)
        es_buffer_printf(&text, " by %s", row->reviewer);
    if (*row->reason)
        es_buffer_printf(&text, " (\"%s\")", row->reason);
    return es_buffer_finish(&text, arena);
}

static void put_reviews(es_json *json, const char *key, const es_row_list *rows)
{
    es_json_open(json, key, '[');
    ES_EACH(row, rows) {
        es_json_open(json, NULL, '{');
        es_json_text(json, "file", (*row)->file);
        es_json_text(json, "id", (*row)->function);
        es_json_text(json, "reviewer", (*row)->reviewer);
        es_json_text(json, "reason", (*row)->reason);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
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
    es_json_number(&json, "kept", update->unseen);
    put_reviews(&json, "lapsed_reviews", &update->lapsed);
    put_reviews(&json, "dropped_reviews", &update->lost);
    es_json_close(&json, '}');
    es_json_end(&json);
}
