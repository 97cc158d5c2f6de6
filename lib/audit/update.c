#include "audit/update.h"

#include "audit/comparison.h"
#include "audit/edits.h"
#include "audit/pipeline.h"
#include "audit/staged.h"
#include "base/file.h"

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
    if (!update->lapsed.count)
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
                es_edits_is_unchanged(audit, (*row)->file))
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
static bool rewrite(es_audit *audit, const char *reason, es_update_outcome *done, es_error *err)
{
    if (!es_baseline_file_reload(audit, &done->file, err) ||
        !es_comparison_run(audit, &done->file.baseline, &done->gate, err))
        return false;
    done->update = es_update_plan(&done->gate, &audit->paths, reason);
    done->is_refused = done->update.unmet.count || (done->update.objections.count && !reason);
    if (done->is_refused)
        return true;
    if (!es_baseline_file_spares_rivals(&done->file, &done->update.baseline, err) ||
        (!reason && !spares_reviews(audit, &done->gate, &done->update, err)))
        return false;
    if (audit->request.stages_rows)
        return es_staged_write(audit, &done->file, &done->update.baseline, &done->is_written, err);
    return es_baseline_file_write(&done->file, &done->update.baseline, &done->is_written, err);
}

bool es_audit_update(es_audit *audit, const char *reason, es_update_outcome *out, es_error *err)
{
    *out = (es_update_outcome){0};
    if (!es_baseline_file_load_for_writing(audit, &out->file, err) || !es_audit_run(audit, err))
        return false;
    int lock = es_baseline_lock(audit->arena, out->file.path);
    bool ok = rewrite(audit, reason, out, err);

    es_baseline_unlock(lock);
    return ok;
}
