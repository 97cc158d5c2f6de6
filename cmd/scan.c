/* esaudit scan: every level and finding. Of the baseline it takes only the reviews. */
#include "checks/checks.h"
#include "commands.h"
#include "publish.h"
#include "record.h"
#include "output/text/findings.h"
#include "output/text/text.h"

static void print_text(es_printer *out, const es_results *results)
{
    const char *tally = es_text_tally(out, results);

    es_text_root_causes(out, results);
    ES_EACH(function, &results->functions)
        es_text_function(out, function);
    es_text_findings(out, &results->findings, ES_DETAIL_ALL);
    es_text_summary(out, results);
    if (*tally)
        es_print_line(out, "Findings: %s", tally);
}

static bool has_root_cause_among(const es_result *function, const es_results *results)
{
    const es_definition *root = function->root_definition;

    ES_EACH(other, &results->functions) {
        if (root && other != function && other->level == ES_NONE && other->definition->id == root->id &&
            other->definition->at.file == root->at.file)
            return true;
    }
    return false;
}

/* The formats for CI hold findings and no levels, so each root cause of a None becomes the gate's `unsafe`. */
static void add_defects(es_audit *audit, es_results *results)
{
    const es_check_setting *setting = es_check_setting_of(&audit->rules, "unsafe");

    ES_EACH(function, &results->functions) {
        if (function->level != ES_NONE ||
            (function->kind == ES_DEFECT_CALLEE && has_root_cause_among(function, results)))
            continue;
        const char *reason = function->reason ? function->reason : "it can throw while an invariant is broken";
        es_finding finding = es_finding_as(ES_FINDING_UNSAFE, (es_finding){.severity = setting ? setting->severity : ES_ERROR,
                              .at = function->definition->at,
                              .function = function,
                              .function_name = function->definition->name,
                              .message =
                                  es_arena_printf(audit->arena, "%s is None: %s", function->definition->id, reason),
                              .fix = function->fix,
                              .evidence = es_evidence_unfold(audit->arena, &function->chains)});

        ES_PUSH(audit->arena, &results->findings, finding);
    }
    es_results_sort_findings(results);
}

/* Whether the build has always left a file out is for the gate to say, so here it is a warning unless it is set. */
static es_results with_uncompiled(es_audit *audit)
{
    const es_check_setting *setting = es_check_setting_of(&audit->rules, "uncompiled");
    es_severity severity = setting ? setting->severity : ES_WARNING;
    es_results all = audit->results;

    all.findings.room = 0; /* The list is shared. */
    ES_EACH(each, &audit->uncompiled) {
        if (severity != ES_OFF && !es_map_get(&audit->known_uncompiled, each->file))
            ES_PUSH(audit->arena, &all.findings, es_uncompiled_finding(audit->arena, each, severity));
    }
    es_results_sort_findings(&all);
    return all;
}

es_exit_status es_command_scan(es_audit *audit, es_error *err)
{
    if (!es_record_run(audit, err) || !es_audit_verify_paths(audit, NULL, err))
        return ES_STATUS_NOT_DONE;
    es_results all = with_uncompiled(audit);
    es_results shown = es_results_narrow(audit->arena, &all, &audit->paths);
    if (es_is_for_ci(audit->options->format))
        add_defects(audit, &shown);
    if (audit->options->format == ES_FORMAT_TEXT)
        print_text(&audit->out, &shown);
    else
        es_publish(audit, &shown);
    return ES_STATUS_FINE;
}
