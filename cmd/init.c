/* esaudit init: a commented configuration, and a first baseline that records the code as it is. */
#include "base/file.h"
#include "baseline/findings.h"
#include "commands.h"
#include "record.h"
#include "report/text.h"

static const char optional_settings[] =
    "# Files that get no rows, and supply no overriders or instantiations: tests, mocks, vendored code.\n"
    "#exclude: ['tests/**', 'third_party/**']\n"
    "\n"
    "# The levels on record. Keep the file in version control.\n"
    "#baseline: baselines/esaudit.tsv\n"
    "\n"
    "# With `terminates`, running out of memory is no throw point.\n"
    "#allocation: throws\n"
    "\n"
    "# What esaudit cannot see. `esaudit explain NAME` prints the rule that would settle each assumption.\n"
    "# `match` is a PCRE2 pattern for a whole qualified name; later rules win.\n"
    "#functions:\n"
    "#  - {match: 'journal::append', effect: nothrow, mutates: [global]}\n"
    "#  - {match: 'die', effect: terminates}\n"
    "#macros:\n"
    "#  - {match: 'VALIDATE_.*', effect: ignore}\n"
    "#allocators:\n"
    "#  - {match: 'SafeAllocator', failure: terminates}\n"
    "\n"
    "# State whose change does not count as a mutation: statistics, caches, logs.\n"
    "#unobservable: ['Stats::hits_', 'log::.*']\n";

static void put_yaml_string(es_buffer *out, const char *text)
{
    es_buffer_putc(out, '\'');
    for (; *text; text++)
        es_buffer_append(out, *text == '\'' ? "''" : text, *text == '\'' ? 2 : 1);
    es_buffer_putc(out, '\'');
}

/* A database that was found will be found again, wherever each developer builds; only a given one is written down. */
static void put_database(es_audit *audit, es_buffer *out)
{
    const char *database = audit->commands.database;

    es_buffer_puts(out, "# The compilation database or its folder. By default: the one here or in a build folder.\n");
    es_buffer_puts(out, audit->options->database ? "compile_commands: " : "#compile_commands: ");
    put_yaml_string(out, database ? es_path_relative(audit->project.root, database) : "build");
    es_buffer_puts(out, "\n\n");
}

static void put_include(const es_strings *include, es_buffer *out)
{
    es_buffer_puts(out,
                   "# The files whose functions get a row. By default: the project's source files, without headers.\n");
    if (!include->count) {
        es_buffer_puts(out, "#include: ['src/**/*.cpp', 'include/**/*.h']\n\n");
        return;
    }
    es_buffer_puts(out, "include:\n");
    ES_EACH(glob, include) {
        es_buffer_puts(out, "  - ");
        put_yaml_string(out, *glob);
        es_buffer_putc(out, '\n');
    }
    es_buffer_putc(out, '\n');
}

static bool write_config(es_audit *audit, es_error *err)
{
    es_buffer text = {0};

    es_buffer_puts(&text, "# The configuration of esaudit. Paths and globs start from this folder.\n\n");
    put_database(audit, &text);
    put_include(&audit->options->include, &text);
    es_buffer_puts(&text, optional_settings);
    bool ok =
        es_file_replace(es_path_join(audit->arena, audit->project.root, ES_CONFIG_NAME), text.bytes, text.size, err);
    es_buffer_free(&text);
    return ok;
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
static bool write_files(es_audit *audit, const es_baseline_file *file, es_error *err)
{
    int lock = es_baseline_lock(audit->arena, file->path);
    bool is_changed;
    bool ok = check_absent(file, err) && (audit->project.config || write_config(audit, err)) &&
              es_baseline_write(audit->arena, file->path, &file->baseline, &is_changed, err);

    es_baseline_unlock(lock);
    return ok;
}

static void print_text(es_audit *audit, const es_baseline_file *file, const es_results *recorded)
{
    es_printer *out = &audit->out;
    es_options later = *audit->options;

    es_text_causes(out, &audit->uncompiled);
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
    es_gate gate;

    if (audit->operands.count && !audit->options->has_flags) {
        es_error_set(err, "`init` takes no paths with a database; --include GLOB picks the files");
        return ES_STATUS_NOT_DONE;
    }
    if (!es_record_locate(audit, &file, err) || !check_absent(&file, err) || !es_audit_run(audit, err) ||
        !es_record_compare(audit, &file, &gate, err))
        return ES_STATUS_NOT_DONE;
    gate.variant = ""; /* the first rows are the shared ones */
    es_update update = es_update_plan(&gate, &audit->paths, NULL);
    file.baseline = update.baseline;
    if (!write_files(audit, &file, err))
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
