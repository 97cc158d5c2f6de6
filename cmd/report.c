/* esaudit report: the auditor's report, in the form that the file's extension picks. */
#include "base/file.h"
#include "commands.h"
#include "output/document/formats.h"
#include "output/json/json.h"
#include "report_scope.h"
#include "since.h"

#include <strings.h>

#define EXTENSIONS ".html, .md, .csv or .sqlite"

/* NULL, with `err` set, when `path` cannot take a report. */
static es_document_writer *pick_writer(const char *path, es_error *err)
{
    static const struct {
        const char *extension;
        es_document_writer *write;
    } forms[] = {{".html", es_document_html},
                 {".md", es_document_markdown},
                 {".csv", es_document_csv},
                 {".sqlite", es_document_sqlite}};

    if (!path) {
        es_error_set(err, "`report` needs -o FILE, which ends in " EXTENSIONS);
        return NULL;
    }
    if (es_file_is_folder(path)) {
        es_error_set(err, "%s is a folder; -o takes a file that ends in " EXTENSIONS, path);
        return NULL;
    }
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < ES_COUNT(forms); i++) {
        if (strcasecmp(extension, forms[i].extension) == 0)
            return forms[i].write;
    }
    es_error_set(err, "cannot tell the form of the report from \"%s\": it must end in " EXTENSIONS, path);
    return NULL;
}

static bool make_document(es_audit *audit, es_document *document, es_error *err)
{
    es_baseline_file *file = ES_NEW(audit->arena, es_baseline_file);
    es_gate *gate = ES_NEW(audit->arena, es_gate);
    es_document_view view = {.paths = &audit->paths};
    es_since since = {0};

    if (audit->options->is_staged)
        return es_error_set(err, "`report` describes the work tree, so it does not take --staged");
    if (!es_record_locate(audit, file, err))
        return false;
    bool has_baseline = es_file_exists(file->path);
    if ((has_baseline && !es_record_load(audit, file, err)) || !es_audit_run(audit, err) ||
        !es_record_compare(audit, file, gate, err))
        return false;
    if (document->since) {
        if (!es_since_compare(audit, gate, document->since, &since, err))
            return false;
        view.changes = &since.changes;
        view.since_findings = since.has_baseline ? &since.findings : NULL;
    }
    es_document_fill(document, gate, &view);
    es_report_add_scope(audit, gate, has_baseline ? file : NULL, document);
    if (document->since && !since.has_baseline)
        ES_PUSH(audit->arena, &document->facts,
                (es_scope_fact){"Earlier baseline", "none at that revision, so every function counts as added"});
    return true;
}

es_exit_status es_command_report(es_audit *audit, es_error *err)
{
    const char *path = audit->options->output;
    es_document_writer *write = pick_writer(path, err);
    es_document document = {.arena = audit->arena, .root = audit->project.root, .since = audit->options->since};
    es_buffer content = {0};
    bool ok = write && make_document(audit, &document, err) && write(&document, &content, err) &&
              es_file_replace(path, content.bytes, content.size, err);

    es_buffer_free(&content);
    if (!ok)
        return ES_STATUS_NOT_DONE;
    if (audit->options->format == ES_FORMAT_JSON) {
        es_json json = es_json_begin(stdout, &(es_results){.problems = audit->results.problems});

        es_json_text(&json, "report", path);
        es_json_end(&json);
    } else {
        es_print_line(&audit->out, "%s", es_document_summary(&document));
        es_print_line(&audit->out, "Wrote %s.", path);
    }
    return ES_STATUS_FINE;
}
