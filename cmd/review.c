/* esaudit review: records a person's verdict on a function. */
#include "audit/comparison.h"
#include "audit/pipeline.h"
#include "base/file.h"
#include "commands.h"
#include "recorded.h"
#include "review_queue.h"

#include <unistd.h>

static bool pick_one(es_session *session, const char *target, const es_results *named, es_error *err)
{
    if (named->functions.count > 1) {
        ES_EACH(function, &named->functions) {
            es_print_location(&session->log, function->definition->at);
            es_print_line(&session->log, "%s", function->definition->id);
        }
        return es_error_set(err, "%s names %u functions; give the parameters too, or FILE:LINE", target,
                            named->functions.count);
    }
    const es_definition *definition = named->functions.items[0].definition;
    return es_selection_is_listed(session->audit.selection, definition) ||
           es_error_set(err, "%s lies in %s, whose functions get no row; add it to `include`, or write a rule",
                        definition->id, definition->at.file);
}

static bool review_by_name(es_session *session, es_reviewing *reviewing, es_error *err)
{
    const es_options *options = session->options;
    const char *target;
    es_results named;

    if (!es_session_take_target(session, &target, err) || !es_audit_run_query(&session->audit, target, &named, err) ||
        !pick_one(session, target, &named, err))
        return false;
    const es_definition *definition = named.functions.items[0].definition;
    reviewing->gate = es_comparison_settle(&session->audit, &reviewing->file.baseline);
    const es_assessment *assessment = es_review_assessment(&reviewing->gate, definition);
    es_level level = options->has_level ? options->level : assessment->function->level;
    const char *need = es_review_wants_reason(assessment, level);

    if (need && !options->reason)
        return es_error_set(err, "%s is derived as %s; this review %s, so it needs --reason TEXT", definition->id,
                            es_level_name(assessment->function->level), need);
    if (!es_review_record(reviewing, definition, level, options->reason, err))
        return false;
    if (options->format == ES_FORMAT_JSON) {
        named = es_results_select(session->arena, &session->audit.results, session->audit.query);
        es_print_update_json(&named, &reviewing->file, &reviewing->callers, true);
    } else {
        es_print_verdict(&session->out, reviewing, definition, level);
    }
    return true;
}

static bool review_queue(es_session *session, es_reviewing *reviewing, es_error *err)
{
    const es_options *options = session->options;

    if (options->has_level || options->reason)
        return es_error_set(err, "--level and --reason are about one function; name it: NAME or FILE:LINE");
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO) || options->format != ES_FORMAT_TEXT)
        return es_error_set(err,
                            "the review queue needs a terminal; in a script, name the function: NAME or FILE:LINE");
    return es_review_find_reviewer(reviewing, options->reviewer, err) && es_audit_run(reviewing->audit, err) &&
           es_comparison_run(reviewing->audit, &reviewing->file.baseline, &reviewing->gate, err) &&
           es_review_walk(session, reviewing, err);
}

es_exit_status es_command_review(es_session *session, es_error *err)
{
    es_reviewing reviewing = {.audit = &session->audit};
    const es_strings *operands = &session->options->request.operands;
    /* Before `--`, the operands may all be the program's files. */
    bool has_name = operands->count && !(session->options->request.has_flags && es_file_exists(operands->items[0]));

    if (!es_baseline_file_load_for_writing(&session->audit, &reviewing.file, err))
        return ES_STATUS_NOT_DONE;
    bool ok = has_name ? es_review_find_reviewer(&reviewing, session->options->reviewer, err) &&
                             review_by_name(session, &reviewing, err)
                       : review_queue(session, &reviewing, err);
    return ok ? ES_STATUS_FINE : ES_STATUS_NOT_DONE;
}
