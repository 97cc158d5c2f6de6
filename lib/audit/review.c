#include "audit/review.h"

#include "audit/comparison.h"

const char *es_review_wants_reason(const es_assessment *assessment, es_level level)
{
    if (level != assessment->function->level)
        return "differs from the derived level";
    if (assessment->is_weaker)
        return "records a weaker level than the baseline has";
    return assessment->is_new_none ? "records a new None" : NULL;
}

const es_assessment *es_review_assessment(const es_gate *gate, const es_definition *definition)
{
    ES_EACH(assessment, &gate->assessments) {
        if (assessment->function->definition == definition)
            return assessment;
    }
    return NULL;
}

/* The verdict is on what the reviewer was shown, so the baseline is read again but the results stay as they were. */
static bool rewrite(es_reviewing *reviewing, const es_definition *definition, const es_review *review, es_error *err)
{
    es_audit *audit = reviewing->audit;
    bool is_changed;

    reviewing->is_overtaken = false;
    if (!es_baseline_file_reload(audit, &reviewing->file, err))
        return false;
    es_gate shown = es_comparison_gate(audit, &reviewing->file.baseline, &audit->rules, NULL);
    const es_assessment *assessment = es_review_assessment(&shown, definition);
    es_baseline next = es_update_review(&shown, assessment, review);

    reviewing->replaced =
        assessment->lineage.row && es_row_was_reviewed(assessment->lineage.row) ? assessment->lineage.row : NULL;
    reviewing->is_overtaken = !es_baseline_file_spares_rivals(&reviewing->file, &next, err);
    if (reviewing->is_overtaken)
        return false;
    reviewing->gate = es_comparison_settle(audit, &next);
    reviewing->callers =
        es_update_callers(&reviewing->gate, es_review_assessment(&reviewing->gate, definition)->function);
    reviewing->gate = es_comparison_settle(audit, &reviewing->callers.baseline);
    return es_rules_verify(&audit->rules, err) &&
           es_baseline_file_write(&reviewing->file, &reviewing->callers.baseline, &is_changed, err);
}

bool es_review_record(es_reviewing *reviewing, const es_definition *definition, es_level level, const char *reason,
                      es_error *err)
{
    int lock = es_baseline_lock(reviewing->audit->arena, reviewing->file.path);
    bool ok = rewrite(reviewing, definition, &(es_review){level, reviewing->reviewer, reason}, err);

    es_baseline_unlock(lock);
    return ok;
}

bool es_review_find_reviewer(es_reviewing *reviewing, const char *given, es_error *err)
{
    es_audit *audit = reviewing->audit;
    es_git git;

    reviewing->reviewer = given;
    if (!reviewing->reviewer && es_git_open(audit->arena, audit->project.root, &git, err))
        reviewing->reviewer = es_git_setting(&git, "user.name");
    return (reviewing->reviewer && *reviewing->reviewer) ||
           es_error_set(err, "a review needs a reviewer: give --by WHO, or set user.name in git");
}
