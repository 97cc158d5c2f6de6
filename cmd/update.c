/* esaudit update: writes what was derived into the baseline, all or nothing. */
#include "commands.h"
#include "record.h"
#include "report/text.h"
#include "staged.h"

typedef struct outcome {
    es_baseline_file file;
    es_update update;
    bool is_refused;
    bool is_written;
} outcome;

/* Without a file's facts its callers are assumed, which would end their reviews for good. */
static bool spares_reviews(const es_audit *audit, const es_gate *gate, const es_update *update, es_error *err)
{
    if (!audit->extraction.lost.count || audit->options->allows_weaker)
        return true;
    ES_EACH(verdict, &gate->verdicts) {
        if (verdict->is_edited || verdict->keeps_review || verdict->lineage.row->status != ES_ROW_REVIEWED)
            continue;
        ES_EACH(row, &update->lapsed) {
            if (*row == verdict->lineage.row)
                return es_error_set(err,
                                    "the review of %s would lapse, perhaps only because %s gave no result; nothing is "
                                    "written, so try again, or give --allow-weaker and --reason",
                                    (*row)->function, audit->extraction.lost.items[0]);
        }
    }
    return true;
}

/* Reads the baseline again: it may have been edited while the sources were parsed. */
static bool rewrite(es_audit *audit, outcome *done, es_error *err)
{
    es_gate gate;

    if (!es_record_reload(audit, &done->file, err) || !es_record_compare(audit, &done->file, &gate, err))
        return false;
    done->update = es_update_plan(&gate, &audit->paths, audit->options->reason);
    done->is_refused = done->update.objections.count && !audit->options->allows_weaker;
    if (done->is_refused)
        return true;
    if (!es_record_spares_rivals(&done->file, &done->update.baseline, err) ||
        !spares_reviews(audit, &gate, &done->update, err))
        return false;
    if (audit->options->stages_rows)
        return es_staged_write(audit, &done->file, &done->update.baseline, &done->is_written, err);
    return es_record_write(&done->file, &done->update.baseline, &done->is_written, err);
}

static void print_refusal(es_audit *audit, const outcome *done)
{
    es_printer *out = &audit->out;

    ES_EACH(objection, &done->update.objections)
        es_text_finding(out, objection);
    es_print(out, ES_RED, "Update refused");
    es_print_line(out, ": %s. %s is unchanged.", es_printer_count(out, done->update.objections.count, "error"),
                  done->file.name);
    es_print_line(out, "Fix the code or, to accept it as it is:");
    es_print(
        out, ES_BOLD, "  %s",
        es_options_suggest(audit->arena, audit->options, "update --allow-weaker --reason 'WHY'", &audit->operands));
    es_print_newline(out);
}

static void print_reviews(es_printer *out, const es_row_list *rows, const char *fate)
{
    ES_EACH(row, rows) {
        es_print_location(out, (es_location){.file = (*row)->file});
        es_print(out, ES_CYAN, "note: ");
        es_print_line(out, "the review of %s %s", (*row)->function, fate);
    }
}

static void print_changes(es_audit *audit, const outcome *done)
{
    const es_update *update = &done->update;
    es_printer *out = &audit->out;

    ES_EACH(objection, &update->objections) {
        es_print_location(out, objection->at);
        es_print(out, ES_MAGENTA, "accepted: ");
        es_print_line(out, "%s [%s]", objection->message, objection->check);
    }
    print_reviews(out, &update->lapsed, "has lapsed");
    print_reviews(out, &update->lost, "went with its row");
    if (update->unseen)
        es_print_line(out, "Kept %s of files outside this run.", es_printer_count(out, update->unseen, "row"));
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
