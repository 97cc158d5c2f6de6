/* esaudit init: a commented configuration, and a first baseline that records the code as it is. */
#include "base/file.h"
#include "baseline/findings.h"
#include "commands.h"
#include "init_config.h"
#include "project/layout.h"
#include "record.h"
#include "output/text/text.h"

enum { MOST_NAMED = 3 };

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

static void print_some(es_printer *out, const char *heading, const es_strings *names)
{
    if (!names->count)
        return;
    es_print(out, ES_PLAIN, "%s:", heading);
    for (uint32_t i = 0; i < names->count && i < MOST_NAMED; i++)
        es_print(out, ES_PLAIN, "%s %s", i ? "," : "", names->items[i]);
    if (names->count > MOST_NAMED)
        es_print(out, ES_PLAIN, " and %u more", names->count - MOST_NAMED);
    es_print_newline(out);
}

static void print_scope(es_audit *audit)
{
    es_printer *out = &audit->out;
    es_strings uncompiled = {0};
    uint32_t sources = 0;
    uint32_t headers = 0;
    es_name last = NULL;

    ES_EACH(function, &audit->results.functions) {
        es_name file = function->definition->at.file;

        sources += file != last && es_layout_is_source(file);
        headers += file != last && !es_layout_is_source(file);
        last = file;
    }
    ES_EACH(each, &audit->uncompiled)
        ES_PUSH(audit->arena, &uncompiled, es_printer_path(out, each->file));
    es_print_line(out, "In scope: the functions of %s and %s.", es_printer_count(out, sources, "source"),
                  es_printer_count(out, headers, "header"));
    print_some(out, "Left out by `exclude`", &audit->rules.exclude);
    print_some(out, "Left out by `unaudited`", &audit->rules.unaudited);
    print_some(out, "Not audited, since the build does not compile them", &uncompiled);
}

static void print_text(es_audit *audit, const es_baseline_file *file, const es_results *recorded)
{
    es_printer *out = &audit->out;
    es_options later = *audit->options;

    print_scope(audit);
    es_text_summary(out, recorded);
    if (audit->project.config) {
        es_print_line(out, "Wrote %s, and kept %s. Commit them, and run this in CI:", file->name,
                      es_printer_path(out, es_path_relative(audit->project.root, audit->project.config)));
    } else {
        es_print_line(out, "Wrote " ES_CONFIG_NAME " and %s. Commit them, and run this in CI:", file->name);
        later.database = NULL;
        later.include = (es_strings){0};
    }
    es_print(out, ES_BOLD, "  %s", es_options_suggest(audit->arena, &later, "check", &audit->operands));
    es_print_newline(out);
}

es_exit_status es_command_init(es_audit *audit, es_error *err)
{
    es_baseline_file file = {0};
    const char *config = NULL;
    es_gate gate;

    if (audit->operands.count && !audit->options->has_flags) {
        es_error_set(err, "`init` takes no paths with a database; --include GLOB picks the files");
        return ES_STATUS_NOT_DONE;
    }
    if (!es_record_locate(audit, &file, err) || !check_absent(&file, err) || !adopt_config(audit, &config, err) ||
        !es_audit_run(audit, err) || !es_record_compare(audit, &file, &gate, err))
        return ES_STATUS_NOT_DONE;
    gate.options.variant = ""; /* the first rows are the shared ones */
    es_update update = es_update_plan(&gate, &audit->paths, NULL);
    file.baseline = update.baseline;
    if (!write_files(audit, config, &file, err))
        return ES_STATUS_NOT_DONE;

    gate = es_gate_compare(audit->arena, &file.baseline, &audit->results,
                           &(es_gate_options){.revision = ES_ANALYSIS_REVISION});
    es_results recorded = es_gate_findings(&gate);
    if (audit->options->format == ES_FORMAT_JSON)
        es_record_print_json(&recorded, &file, &update, true);
    else
        print_text(audit, &file, &recorded);
    return ES_STATUS_FINE;
}
