/* esaudit report: the auditor's report, in the form that the file's extension picks. */
#include "audit/report.h"
#include "base/file.h"
#include "commands.h"
#include "output/document/formats.h"
#include "output/document/scope.h"
#include "output/json/json.h"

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

/* A CSV file holds one table, and the other forms hold all. NULL, with `err` set, when the options do not fit. */
static es_document_writer *pick_table(const es_options *options, es_document_writer *form, es_error *err)
{
    if (!form || !options->table)
        return form;
    if (form != es_document_csv)
        es_error_set(err, "--table goes with a .csv file; the other forms hold every table");
    else if (strcmp(options->table, "functions") == 0)
        return form;
    else if (strcmp(options->table, "compliance") == 0)
        return es_document_csv_compliance;
    else if (strcmp(options->table, "changes") != 0)
        es_error_set(err, "--table takes functions, compliance or changes, not \"%s\"", options->table);
    else if (!options->since)
        es_error_set(err, "--table changes needs --since REV");
    else
        return es_document_csv_changes;
    return NULL;
}

static bool make_document(es_session *session, es_document *document, es_error *err)
{
    es_report_data *data = ES_NEW(session->arena, es_report_data);
    es_document_view view = {.paths = &session->audit.paths};

    if (session->options->request.is_staged)
        return es_error_set(err, "`report` describes the work tree, so it does not take --staged");
    if (!es_audit_report(&session->audit, document->since, data, err))
        return false;
    view.changes = document->since ? &data->since.changes : NULL;
    view.since_findings = data->since.has_baseline ? &data->since.findings : NULL;
    document->title = data->title;
    document->facts = data->facts;
    es_document_fill(document, &data->gate, &view);
    document->compliance = es_compliance_of(session->arena, &session->audit.rules, &data->gate, view.paths);
    es_document_add_gaps(document, &session->audit.extraction.program, &session->audit.commands,
                         session->audit.selection, &data->tracked, &session->audit.uncompiled);
    es_document_add_grounds(document, &session->audit.rules);
    return true;
}

es_exit_status es_command_report(es_session *session, es_error *err)
{
    const char *path = session->options->output;
    es_document_writer *write = pick_table(session->options, pick_writer(path, err), err);
    es_document document = {
        .arena = session->arena, .root = session->audit.project.root, .since = session->options->since};
    es_buffer content = {0};
    bool ok = write && make_document(session, &document, err) && write(&document, &content, err) &&
              es_file_replace(path, content.bytes, content.size, err);

    es_buffer_free(&content);
    if (!ok)
        return ES_STATUS_NOT_DONE;
    if (session->options->format == ES_FORMAT_JSON) {
        es_json json = es_json_begin(stdout, &(es_results){.problems = session->audit.results.problems});

        es_json_text(&json, "report", path);
        es_json_end(&json);
    } else {
        es_print_line(&session->out, "%s", es_document_summary(&document));
        es_print_line(&session->out, "Wrote %s.", path);
    }
    return ES_STATUS_FINE;
}
