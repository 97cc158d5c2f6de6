/* esaudit update: writes what was derived into the baseline, all or nothing. */
#include "advice.h"
#include "base/file.h"
#include "commands.h"
#include "edits.h"
#include "record.h"
#include "output/text/findings.h"
#include "staged.h"

typedef struct outcome {
    es_baseline_file file;
    es_gate gate;
    es_update update;
    bool is_refused;
    bool is_written;
} outcome;

/* A file that the run has no facts of, although it should be part of the program; NULL when there is none. */
static es_name find_missing_file(const es_audit *audit, const es_gate *gate)
{
    ES_EACH(vacancy, &gate->vacancies) {
        es_name file = vacancy->row->file;

        if (vacancy->absence == ES_ABSENT_FROM_BUILD &&
            !es_file_exists(es_path_join(audit->arena, audit->project.root, file)))
            return file;
    }
    return audit->extraction.lost.count ? audit->extraction.lost.items[0] : NULL;
}

/* A review must not lapse for good because this run differs from the reviewer's: without a file's facts its callers are
 * assumed, and other macros can choose another body for a function that nobody has edited. */
static bool spares_reviews(es_audit *audit, const es_gate *gate, const es_update *update, es_error *err)
{
    if (!update->lapsed.count || audit->options->allows_weaker)
        return true;
    es_name missing = find_missing_file(audit, gate);

    ES_EACH(assessment, &gate->assessments) {
        ES_EACH(row, &update->lapsed) {
            if (*row != assessment->lineage.row)
                continue;
            if (missing && !assessment->is_edited)
                return es_error_set(err,
                                    "the review of %s would lapse, perhaps only because %s gave no result; nothing is "
                                    "written, so try again with that file, or give --allow-weaker and --reason",
                                    (*row)->function, missing);
            if (assessment->is_edited && assessment->lineage.has_own_row && !*gate->options.variant &&
                es_edits_spare(audit, (*row)->file))
                return es_error_set(
                    err,
                    "the review of %s would lapse although %s has not changed, so this build may compile "
                    "another body; nothing is written. Name this build with --variant, or give "
                    "--allow-weaker and --reason",
                    (*row)->function, (*row)->file);
        }
    }
    return true;
}

/* Reads the baseline again: it may have been edited while the sources were parsed. */
static bool rewrite(es_audit *audit, outcome *done, es_error *err)
{
    if (!es_record_reload(audit, &done->file, err) || !es_record_compare(audit, &done->file, &done->gate, err))
        return false;
    done->update = es_update_plan(&done->gate, &audit->paths, audit->options->reason);
    done->is_refused = done->update.objections.count && !audit->options->allows_weaker;
    if (done->is_refused)
        return true;
    if (!es_record_spares_rivals(&done->file, &done->update.baseline, err) ||
        !spares_reviews(audit, &done->gate, &done->update, err))
        return false;
    if (audit->options->stages_rows)
        return es_staged_write(audit, &done->file, &done->update.baseline, &done->is_written, err);
    return es_record_write(&done->file, &done->update.baseline, &done->is_written, err);
}

static es_detail detail_of(const es_audit *audit)
{
    return audit->options->is_verbose ? ES_DETAIL_ALL : ES_DETAIL_SCREEN;
}

static void print_refusal(es_audit *audit, const outcome *done)
{
    es_printer *out = &audit->out;

    es_text_findings(out, &done->update.objections, detail_of(audit));
    es_print(out, ES_RED, "Update refused");
    es_print_line(out, ": %s. %s is unchanged.", es_printer_count(out, done->update.objections.count, "error"),
                  done->file.name);
    es_advise(audit, &done->file, &done->gate, &done->update.objections);
}

static void print_reviews(es_printer *out, const es_row_list *rows, const char *fate)
{
    ES_EACH(row, rows) {
        es_print_location(out, (es_location){.file = (*row)->file});
        es_print(out, ES_CYAN, "note: ");
        es_print_line(out, "%s %s", es_record_describe_review(out->arena, *row), fate);
    }
}

static void print_recorded(es_audit *audit, const char *heading, const es_findings *findings)
{
    es_findings notes = {0};

    if (!findings->count)
        return;
    ES_EACH(finding, findings) {
        es_finding note = *finding;

        note.severity = ES_NOTE;
        note.evidence = (es_evidence_list){0};
        note.fix = NULL;
        ES_PUSH(audit->arena, &notes, note);
    }
    es_print_line(&audit->out, "%s", heading);
    es_text_findings(&audit->out, &notes, detail_of(audit));
}

static void print_changes(es_audit *audit, const outcome *done)
{
    const es_update *update = &done->update;
    es_printer *out = &audit->out;

    print_recorded(audit, "Recorded as accepted:", &update->objections);
    print_recorded(audit,
                   "Recorded as debt, which this esaudit finds in code that has not changed:", &update->reassessed);
    print_reviews(out, &update->lapsed, "has lapsed");
    print_reviews(out, &update->lost, "went with its row");
    if (update->unseen)
        es_print_line(out, "Kept %s of code outside this run.", es_printer_count(out, update->unseen, "row"));
    if (done->is_written)
        es_print_line(out, "Updated %s: %u added, %u changed, %u moved or renamed, %u removed.", done->file.name,
                      update->added, update->changed, update->moved, update->removed);
    else
        es_print_line(out, "%s is up to date.", done->file.name);
}

static void print_json(es_audit *audit, const outcome *done)
{
    es_results shown = es_results_narrow(audit->arena, &audit->results, &audit->paths);

    shown.findings = done->update.objections;
    for (uint32_t i = 0; !done->is_refused && i < done->update.reassessed.count; i++)
        ES_PUSH(audit->arena, &shown.findings, done->update.reassessed.items[i]);
    ES_EACH(finding, &shown.findings) {
        finding->is_recorded = !done->is_refused;
        finding->severity = done->is_refused ? ES_ERROR : ES_WARNING;
    }
    es_record_print_json(&shown, &done->file, &done->update, done->is_written);
}

es_exit_status es_command_update(es_audit *audit, es_error *err)
{
    outcome done = {0};

    if (!es_record_load_for_writing(audit, &done.file, err) || !es_audit_run(audit, err))
        return ES_STATUS_NOT_DONE;
    int lock = es_baseline_lock(audit->arena, done.file.path);
    bool ok = rewrite(audit, &done, err);
    es_baseline_unlock(lock);
    if (!ok)
        return ES_STATUS_NOT_DONE;

    if (audit->options->format == ES_FORMAT_JSON)
        print_json(audit, &done);
    else if (done.is_refused)
        print_refusal(audit, &done);
    else
        print_changes(audit, &done);
    return done.is_refused ? ES_STATUS_FAILED : ES_STATUS_FINE;
}
