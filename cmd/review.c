/* esaudit review: records a person's verdict on a function. */
#include "review.h"

#include "base/file.h"
#include "git/git.h"

#include <unistd.h>

const char *es_review_wants_reason(const es_assessment *assessment, es_level level)
{
    if (level != assessment->function->level)
        return "differs from the derived level";
    if (assessment->is_weaker)
        return "records a weaker level than the baseline has";
    return assessment->is_new_none ? "records a new None" : NULL;
}

static const es_assessment *assessment_of(const es_gate *gate, const es_definition *definition)
{
    ES_EACH(assessment, &gate->assessments) {
        if (assessment->function->definition == definition)
            return assessment;
    }
    return NULL;
}

/* The verdict is on what the reviewer was shown, so the baseline is read again but the results stay as they were. */
static bool rewrite(es_reviewing *session, const es_definition *definition, const es_review *review, es_error *err)
{
    es_audit *audit = session->audit;
    bool is_changed;

    session->is_overtaken = false;
    if (!es_record_reload(audit, &session->file, err))
        return false;
    es_gate shown = es_record_gate(audit, &session->file.baseline, &audit->rules, NULL);
    const es_assessment *assessment = assessment_of(&shown, definition);
    es_baseline next = es_update_review(&shown, assessment, review);

    session->replaced =
        assessment->lineage.row && es_row_was_reviewed(assessment->lineage.row) ? assessment->lineage.row : NULL;
    session->is_overtaken = !es_record_spares_rivals(&session->file, &next, err);
    if (session->is_overtaken)
        return false;
    session->gate = es_record_settle(audit, &next);
    session->callers = es_update_callers(&session->gate, assessment_of(&session->gate, definition)->function);
    session->gate = es_record_settle(audit, &session->callers.baseline);
    return es_rules_verify(&audit->rules, err) &&
           es_record_write(&session->file, &session->callers.baseline, &is_changed, err);
}

bool es_review_record(es_reviewing *session, const es_definition *definition, es_level level, const char *reason,
                      es_error *err)
{
    int lock = es_baseline_lock(session->audit->arena, session->file.path);
    bool ok = rewrite(session, definition, &(es_review){level, session->reviewer, reason}, err);

    es_baseline_unlock(lock);
    return ok;
}

void es_review_print(es_reviewing *session, const es_definition *definition, es_level level)
{
    es_printer *out = &session->audit->out;
    const bool *is_caller = es_gate_callers(&session->gate, assessment_of(&session->gate, definition)->function);
    uint32_t weaker = 0;

    for (uint32_t i = 0; i < session->gate.assessments.count; i++)
        weaker += is_caller[i] && session->gate.assessments.items[i].is_weaker;
    es_print_line(out, "Recorded in %s: %s is %s, reviewed by %s.", session->file.name, definition->id,
                  es_level_name(level), session->reviewer);
    if (session->replaced)
        es_print_line(out, "It replaces %s.", es_record_describe_review(out->arena, session->replaced));
    if (session->callers.changed)
        es_print_line(out, "Renewed the rows of %s.", es_printer_count(out, session->callers.changed, "caller"));
    if (weaker)
        es_print_line(out, "Weaker than on record now: %s. `esaudit check` says which.",
                      es_printer_count(out, weaker, "caller"));
}

static bool find_reviewer(es_reviewing *session, es_error *err)
{
    es_audit *audit = session->audit;
    es_git git;

    session->reviewer = audit->options->reviewer;
    if (!session->reviewer && es_git_open(audit->arena, audit->project.root, &git, err))
        session->reviewer = es_git_setting(&git, "user.name");
    return (session->reviewer && *session->reviewer) ||
           es_error_set(err, "a review needs a reviewer: give --by WHO, or set user.name in git");
}

static bool pick_one(es_audit *audit, const es_results *named, es_error *err)
{
    const char *target = audit->options->operands.items[0];

    if (named->functions.count > 1) {
        ES_EACH(function, &named->functions) {
            es_print_location(&audit->log, function->definition->at);
            es_print_line(&audit->log, "%s", function->definition->id);
        }
        return es_error_set(err, "%s names %u functions; give the parameters too, or FILE:LINE", target,
                            named->functions.count);
    }
    const es_definition *definition = named->functions.items[0].definition;
    return es_selection_is_listed(audit->selection, definition) ||
           es_error_set(err, "%s lies in %s, whose functions get no row; add it to `include`, or write a rule",
                        definition->id, definition->at.file);
}

static bool review_by_name(es_reviewing *session, es_error *err)
{
    es_audit *audit = session->audit;
    const es_options *options = audit->options;
    es_results named;

    if (!es_audit_run_query(audit, &named, err) || !pick_one(audit, &named, err))
        return false;
    const es_definition *definition = named.functions.items[0].definition;
    session->gate = es_record_settle(audit, &session->file.baseline);
    const es_assessment *assessment = assessment_of(&session->gate, definition);
    es_level level = options->has_level ? options->level : assessment->function->level;
    const char *need = es_review_wants_reason(assessment, level);

    if (need && !options->reason)
        return es_error_set(err, "%s is derived as %s; this review %s, so it needs --reason TEXT", definition->id,
                            es_level_name(assessment->function->level), need);
    if (!es_review_record(session, definition, level, options->reason, err))
        return false;
    if (options->format == ES_FORMAT_JSON) {
        named = es_results_select(audit->arena, &audit->results, audit->query);
        es_record_print_json(&named, &session->file, &session->callers, true);
    } else {
        es_review_print(session, definition, level);
    }
    return true;
}

static bool review_queue(es_reviewing *session, es_error *err)
{
    const es_options *options = session->audit->options;

    if (options->has_level || options->reason)
        return es_error_set(err, "--level and --reason are about one function; name it: NAME or FILE:LINE");
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || options->format != ES_FORMAT_TEXT)
        return es_error_set(err,
                            "the review queue needs a terminal; in a script, name the function: NAME or FILE:LINE");
    return find_reviewer(session, err) && es_audit_run(session->audit, err) &&
           es_record_compare(session->audit, &session->file, &session->gate, err) && es_review_walk(session, err);
}

es_exit_status es_command_review(es_audit *audit, es_error *err)
{
    es_reviewing session = {.audit = audit};
    const es_strings *operands = &audit->options->operands;
    /* Before `--`, the operands may all be the program's files. */
    bool has_name = operands->count && !(audit->options->has_flags && es_file_exists(operands->items[0]));

    if (!es_record_load_for_writing(audit, &session.file, err))
        return ES_STATUS_NOT_DONE;
    bool ok = has_name ? find_reviewer(&session, err) && review_by_name(&session, err) : review_queue(&session, err);
    return ok ? ES_STATUS_FINE : ES_STATUS_NOT_DONE;
}
