/* esaudit update: writes what was derived into the baseline, all or nothing. */
#include "audit/update.h"
#include "advice.h"
#include "commands.h"
#include "output/text/findings.h"
#include "recorded.h"

static es_detail detail_of(const es_session *session)
{
    return session->options->is_verbose ? ES_DETAIL_ALL : ES_DETAIL_SCREEN;
}

/* What an update was refused for: the broken promises, and whatever else was not accepted. */
static es_findings grounds_of(const es_session *session, const es_update *update)
{
    es_results grounds = {0};

    ES_EACH(finding, &update->unmet)
        ES_PUSH(session->arena, &grounds.findings, *finding);
    for (uint32_t i = 0; !session->options->reason && i < update->objections.count; i++)
        ES_PUSH(session->arena, &grounds.findings, update->objections.items[i]);
    es_results_sort_findings(&grounds);
    return grounds.findings;
}

static void print_refusal(es_session *session, const es_update_outcome *done)
{
    es_printer *out = &session->out;
    es_findings grounds = grounds_of(session, &done->update);

    es_text_findings(out, &grounds, detail_of(session));
    es_print(out, ES_RED, "Update refused");
    es_print_line(out, ": %s. %s is unchanged.", es_printer_count(out, grounds.count, "error"), done->file.name);
    es_advise(session, &done->file, &done->gate, &done->update);
}

static void print_reviews(es_printer *out, const es_row_list *rows, const char *fate)
{
    ES_EACH(row, rows) {
        es_print_location(out, (es_location){.file = (*row)->file});
        es_print(out, ES_CYAN, "note: ");
        es_print_line(out, "%s %s", es_describe_review(out->arena, *row), fate);
    }
}

static void print_recorded(es_session *session, const char *heading, const es_findings *findings)
{
    es_findings notes = {0};

    if (!findings->count)
        return;
    ES_EACH(finding, findings) {
        es_finding note = *finding;

        note.severity = ES_NOTE;
        note.evidence = (es_evidence_list){0};
        note.fix = NULL;
        ES_PUSH(session->arena, &notes, note);
    }
    es_print_line(&session->out, "%s", heading);
    es_text_findings(&session->out, &notes, detail_of(session));
}

static void print_changes(es_session *session, const es_update_outcome *done)
{
    const es_update *update = &done->update;
    es_printer *out = &session->out;

    print_recorded(session, "Recorded as accepted:", &update->objections);
    print_recorded(session,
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

static void print_json(es_session *session, const es_update_outcome *done)
{
    es_results shown = es_results_narrow(session->arena, &session->audit.results, &session->audit.paths);

    shown.findings = done->is_refused ? grounds_of(session, &done->update) : done->update.objections;
    for (uint32_t i = 0; !done->is_refused && i < done->update.reassessed.count; i++)
        ES_PUSH(session->arena, &shown.findings, done->update.reassessed.items[i]);
    ES_EACH(finding, &shown.findings) {
        finding->is_recorded = !done->is_refused;
        finding->severity = done->is_refused ? ES_ERROR : ES_WARNING;
    }
    es_print_update_json(&shown, &done->file, &done->update, done->is_written);
}

es_exit_status es_command_update(es_session *session, es_error *err)
{
    es_update_outcome done;

    if (!es_audit_update(&session->audit, session->options->reason, &done, err))
        return ES_STATUS_NOT_DONE;
    if (session->options->format == ES_FORMAT_JSON)
        print_json(session, &done);
    else if (done.is_refused)
        print_refusal(session, &done);
    else
        print_changes(session, &done);
    return done.is_refused ? ES_STATUS_FAILED : ES_STATUS_FINE;
}
