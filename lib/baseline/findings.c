#include "baseline/findings.h"

#include "baseline/causes.h"
#include "baseline/uncompiled.h"
#include "results/causes.h"

ES_PRINTF(5, 6)
static es_finding make(const es_gate *gate, const es_assessment *assessment, es_finding_kind kind, es_severity severity,
                       const char *format, ...)
{
    const es_definition *definition = assessment->function->definition;
    va_list arguments;

    va_start(arguments, format);
    const char *predicate = es_arena_vprintf(gate->arena, format, arguments);
    va_end(arguments);
    return es_finding_as(kind,
                         (es_finding){.severity = severity,
                                      .at = definition->at,
                                      .function = assessment->function,
                                      .function_name = definition->name,
                                      .message = es_arena_printf(gate->arena, "%s %s", definition->id, predicate)});
}

/* Shows the witness or, for NULL, the evidence of the finding's function. */
static es_finding with_evidence(const es_gate *gate, const es_witness *witness, es_finding finding)
{
    finding.evidence = es_evidence_unfold(gate->arena, witness ? &witness->chains : &finding.function->chains);
    finding.fix = witness ? witness->fix : finding.function->fix;
    finding.defect = witness ? witness->cause : NULL;
    return finding;
}

/* The reason for a new defect. One with grounds may have come from an edit to those, so it names them. */
static const char *reason_of(const es_gate *gate, const es_witness *witness)
{
    es_evidence grounds = {0};

    ES_EACH_STEP(step, &witness->chains) {
        bool is_in_holder = grounds.function && witness->holder && strcmp(grounds.function, witness->holder->name) == 0;

        if (step->role == ES_ROLE_GROUNDS && (!grounds.function || is_in_holder))
            grounds = *step;
    }
    if (!grounds.function)
        return witness->reason;
    return es_arena_printf(gate->arena, "%s; this follows from `%s` in %s (%s:%u), so the edit may be there",
                           witness->reason, grounds.text, grounds.function, grounds.at.file, grounds.at.line);
}

/* ---- weakened ---- */

static const char *why_review_lapsed(const es_assessment *assessment)
{
    if (!es_row_is_review(assessment->lineage.row))
        return "its review lacks a level, or the reason why it differs from the derived one";
    if (assessment->is_edited)
        return "it has changed since its review";
    return assessment->is_weaker ? "it has fallen since its review"
                                 : "it has a witness, an assumption, a throw or a change that its reviewer did not see";
}

static es_finding weakened(const es_gate *gate, const es_assessment *assessment)
{
    const es_result *function = assessment->function;
    const es_row *row = assessment->lineage.row;
    const es_witness *witness = es_cause_of_none(assessment);
    const char *to = es_level_name(function->level);
    const char *former = "";
    es_finding finding;

    if (!assessment->lineage.has_own_row)
        former = es_arena_printf(gate->arena, " since it was %s",
                                 es_mention(gate->arena, row->function, row->file, function->definition->at.file));
    if (assessment->is_weaker)
        finding =
            make(gate, assessment, ES_FINDING_WEAKENED, ES_ERROR, "fell from %s to %s%s%s",
                 es_level_name(assessment->promised), to, former,
                 witness && !witness->is_inherited ? es_arena_printf(gate->arena, ": %s", reason_of(gate, witness))
                                                   : es_cause_of_weakening(gate, assessment));
    else
        finding = make(gate, assessment, ES_FINDING_WEAKENED, ES_ERROR, "fell from a reviewed %s to %s%s: %s",
                       es_level_name(row->level), to, former, why_review_lapsed(assessment));
    finding.is_regression = true;
    return with_evidence(gate, witness, finding);
}

/* ---- unsafe ---- */

static bool is_from_a_row(const es_result *function, const es_witness *witness)
{
    ES_EACH(callee, &function->callees) {
        ES_EACH(theirs, &(*callee)->witnesses)
            if (*callee != function && theirs->origin == witness->origin)
                return true;
    }
    return false;
}

/* A defect that no callee's row has, such as one in a function without a row, is reported at the nearest caller. */
static bool is_root_cause(const es_result *function)
{
    ES_EACH(witness, &function->witnesses) {
        if ((!witness->is_inherited && !witness->depth) || !is_from_a_row(function, witness))
            return true;
    }
    return function->kind != ES_DEFECT_CALLEE;
}

static bool has_new_defect_of_its_own(const es_assessment *assessment)
{
    ES_EACH(witness, &assessment->new_witnesses) {
        if (!(*witness)->is_inherited)
            return true;
    }
    return false;
}

/* A caller that falls to None is `weakened`, and one that is new is `unclassified`. */
static bool is_unsafe(const es_assessment *assessment)
{
    if (assessment->function->level != ES_NONE ||
        (assessment->keeps_review && assessment->lineage.row->level != ES_NONE))
        return false;
    return is_root_cause(assessment->function) || has_new_defect_of_its_own(assessment) ||
           (assessment->is_new_none && assessment->has_promise && !assessment->is_weaker);
}

/* Beside a defect of the function's own, one that it calls, and the other way round. */
static const char *other_defect(const es_gate *gate, const es_result *function, const es_witness *shown)
{
    const es_witness *other = es_worst_witness(function, !shown->is_inherited);

    return other ? es_arena_printf(gate->arena, "; and %s%s", other->is_inherited ? "" : "here, ", other->reason) : "";
}

static es_finding unsafe(const es_gate *gate, const es_assessment *assessment)
{
    const es_result *function = assessment->function;
    const es_witness *witness = assessment->is_new_none ? es_cause_of_none(assessment) : NULL;
    bool was_none = assessment->has_promise && !assessment->is_weaker;
    const char *reason = witness ? reason_of(gate, witness) : function->reason;
    es_finding finding = make(gate, assessment, ES_FINDING_UNSAFE, assessment->is_new_none ? ES_ERROR : ES_WARNING,
                              "is None%s: %s%s", witness && was_none ? ", with a defect that its row lacks" : "",
                              reason ? reason : "it can throw while an invariant is broken",
                              witness ? other_defect(gate, function, witness) : "");

    finding.is_recorded = !assessment->is_new_none;
    finding.is_regression = assessment->is_new_none;
    finding = with_evidence(gate, witness, finding);
    finding.defect = witness ? finding.defect : es_worst_cause(function);
    return finding;
}

/* ---- The rest ---- */

/* A spreadsheet keeps 15 digits of what it takes for a number. */
static const char *hint_on_hash(const es_row *row, const es_definition *definition)
{
    return row->hash == (definition->hash & ~(uint64_t)0xF)
               ? "; but only the last digit of its hash differs, which a spreadsheet may have rounded away"
               : "";
}

/* The words at the end of the function's first path of this role; NULL when it has none. */
static const char *end_of_path(const es_result *function, es_role role)
{
    const char *words = NULL;

    ES_EACH_STEP(evidence, &function->chains) {
        if (words && !evidence->depth)
            break;
        if (evidence->role == role)
            words = evidence->note ? evidence->note : evidence->text;
    }
    return words;
}

/* Why the new analysis judges the function differently. Functions that fall through the same callee get the same text,
 * and so are printed together. */
static const char *cause_of_reassessment(const es_gate *gate, const es_result *function, const es_finding *finding)
{
    const char *assumption = end_of_path(function, ES_ROLE_ASSUMPTION);
    const char *thrown = end_of_path(function, ES_ROLE_THROW);
    es_finding_kind kind = finding->kind;

    if (kind == ES_FINDING_UNCLASSIFIED)
        return "functions that the earlier analysis did not list";
    if (kind == ES_FINDING_IMPROVED)
        return es_arena_printf(gate->arena, "now %s, which is better", es_level_name(function->level));
    if (kind == ES_FINDING_NEEDS_REVIEW)
        return assumption ? es_arena_printf(gate->arena, "now assumed: %s", assumption) : "a review has lapsed";
    if (kind != ES_FINDING_WEAKENED && kind != ES_FINDING_UNSAFE)
        return es_arena_printf(gate->arena, "a new finding of %s", finding->check);
    if (function->level == ES_NONE)
        return es_arena_printf(gate->arena, "now None, through a defect in %s",
                               function->root_cause ? function->root_cause : function->definition->name);
    if (function->assumed && assumption)
        return es_arena_printf(gate->arena, "now weaker: %s", assumption);
    return es_arena_printf(gate->arena, "now weaker: %s", thrown ? thrown : "can throw");
}

/* Turns a finding into the warning `reassessed` when a new revision of the analysis caused it, and no edit did. */
static es_finding blame_revision(const es_gate *gate, const es_assessment *assessment, es_finding finding)
{
    if (!assessment->is_reassessed || finding.is_recorded || finding.is_binding ||
        es_gate_severity_of(gate, finding.check, ES_ERROR) == ES_OFF)
        return finding;
    finding.message = es_arena_printf(gate->arena, "%s (%s by analysis %u; the baseline is from analysis %u)",
                                      finding.message, finding.check, gate->options.revision, gate->baseline->revision);
    finding.cause = cause_of_reassessment(gate, assessment->function, &finding);
    finding.key = finding.check;
    finding = es_finding_as(ES_FINDING_REASSESSED, finding);
    finding.severity = ES_WARNING;
    finding.evidence = (es_evidence_list){0};
    finding.is_regression = false;
    return finding;
}

static void add_unclassified(const es_gate *gate, const es_assessment *assessment, es_findings *out)
{
    const es_row *row = assessment->lineage.row;
    const char *level = es_level_name(assessment->function->level);

    if (!row)
        ES_PUSH(gate->arena, out,
                blame_revision(gate, assessment,
                               make(gate, assessment, ES_FINDING_UNCLASSIFIED, ES_ERROR,
                                    "is not in the baseline; it is %s", level)));
    else if (!assessment->lineage.has_own_row)
        ES_PUSH(gate->arena, out,
                make(gate, assessment, ES_FINDING_UNCLASSIFIED, ES_ERROR, "is in the baseline only as %s; it is %s",
                     es_mention(gate->arena, row->function, row->file, assessment->function->definition->at.file),
                     level));
    else if (row->bad_level)
        ES_PUSH(gate->arena, out,
                make(gate, assessment, ES_FINDING_UNCLASSIFIED, ES_ERROR,
                     "has no valid level at line %u of the baseline: \"%s\" is not NoThrow, Strong, Basic or None",
                     row->line, row->bad_level));
    else if (assessment->is_edited)
        ES_PUSH(gate->arena, out,
                make(gate, assessment, ES_FINDING_CHANGED, ES_ERROR, "has changed since it was recorded; it is %s%s",
                     level, hint_on_hash(row, assessment->function->definition)));
}

static void add_needs_review(const es_gate *gate, const es_assessment *assessment, es_findings *out)
{
    const es_row *row = assessment->lineage.row;
    const es_result *function = assessment->function;
    const char *why = NULL;

    if (!row)
        return;
    switch (row->status) {
    case ES_ROW_DERIVED:
        why = function->assumed ? "its level was proved, and is now assumed" : NULL;
        break;
    case ES_ROW_NEEDS_REVIEW:
        why = function->level == ES_NONE ? "it is None"
              : function->assumed        ? "its level is assumed"
                                         : "its row says so";
        break;
    case ES_ROW_REVIEWED:
        why = assessment->keeps_review ? NULL : why_review_lapsed(assessment);
        break;
    }
    if (!why)
        return;
    es_finding finding = make(gate, assessment, ES_FINDING_NEEDS_REVIEW, ES_WARNING, "needs a review: %s", why);
    finding.is_recorded = row->status == ES_ROW_NEEDS_REVIEW;
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role == ES_ROLE_ASSUMPTION && !finding.is_recorded)
            ES_PUSH(gate->arena, &finding.evidence, *evidence);
    }
    ES_PUSH(gate->arena, out, blame_revision(gate, assessment, finding));
}

static void add_level_findings(const es_gate *gate, const es_assessment *assessment, es_findings *out)
{
    const es_result *function = assessment->function;
    bool tells_defect = is_unsafe(assessment) && es_gate_severity_of(gate, "unsafe", ES_ERROR) != ES_OFF;

    if (assessment->is_weaker || assessment->is_unexcused) {
        es_finding finding = weakened(gate, assessment);

        if (tells_defect && assessment->is_new_none) { /* which shows the same witness */
            finding.evidence = (es_evidence_list){0};
            finding.fix = NULL;
        }
        ES_PUSH(gate->arena, out, blame_revision(gate, assessment, finding));
    } else if (assessment->has_promise && function->level < assessment->promised) {
        es_finding finding = make(gate, assessment, ES_FINDING_IMPROVED, ES_NOTE, "rose from %s to %s",
                                  es_level_name(assessment->promised), es_level_name(function->level));

        ES_PUSH(gate->arena, out, blame_revision(gate, assessment, finding));
    }
    if (tells_defect)
        ES_PUSH(gate->arena, out, blame_revision(gate, assessment, unsafe(gate, assessment)));
}

static void add_check_findings(const es_gate *gate, const es_assessment *assessment, es_findings *out)
{
    ES_EACH(finding, &assessment->findings)
        ES_PUSH(gate->arena, out,
                finding->severity >= ES_WARNING ? blame_revision(gate, assessment, *finding) : *finding);
}

static es_finding stale(const es_gate *gate, const es_vacancy *vacancy)
{
    const es_row *row = vacancy->row;
    const char *fate = "is gone, or has left the scope";
    es_finding finding = es_finding_as(
        ES_FINDING_STALE,
        (es_finding){.severity = ES_WARNING, .at = {.file = row->file}, .function_name = es_id_name(row->function)});

    if (vacancy->heir) {
        const es_definition *heir = vacancy->heir->function->definition;

        fate = es_arena_printf(gate->arena, "is now %s", es_mention(gate->arena, heir->id, heir->at.file, row->file));
    } else if (vacancy->absence == ES_ABSENT_FROM_RUN) {
        fate = "is outside the files of this run";
    } else if (vacancy->absence == ES_ABSENT_FROM_BUILD) {
        fate = "is not audited in this build";
        finding = es_finding_as(ES_FINDING_NOT_BUILT, finding);
        finding.severity = ES_NOTE;
        finding.cause = "functions on record that this build leaves out; their rows stay";
    }
    finding.message = es_arena_printf(gate->arena, "%s %s", row->function, fate);
    return finding;
}

static void apply_severities(const es_gate *gate, es_findings *findings)
{
    uint32_t count = 0;

    ES_EACH(finding, findings) {
        finding->severity = es_gate_severity_of(gate, finding->check, finding->severity);
        if (finding->is_recorded && finding->severity == ES_ERROR)
            finding->severity = ES_WARNING;
        if (finding->severity != ES_OFF)
            findings->items[count++] = *finding;
    }
    findings->count = count;
}

es_results es_gate_findings(const es_gate *gate)
{
    es_results judged = {.functions = gate->results->functions, .problems = gate->results->problems};

    ES_EACH(assessment, &gate->assessments) {
        uint32_t first = judged.findings.count;

        add_unclassified(gate, assessment, &judged.findings);
        add_needs_review(gate, assessment, &judged.findings);
        while (first < judged.findings.count)
            judged.findings.items[first++].is_bookkeeping = true;
        add_level_findings(gate, assessment, &judged.findings);
        add_check_findings(gate, assessment, &judged.findings);
    }
    ES_EACH(vacancy, &gate->vacancies)
        ES_PUSH(gate->arena, &judged.findings, stale(gate, vacancy));
    ES_EACH(finding, &gate->results->findings)
        if (!finding->function)
            ES_PUSH(gate->arena, &judged.findings, *finding);
    apply_severities(gate, &judged.findings);
    es_uncompiled_judge(gate, &judged.findings);
    es_causes_trace(gate, &judged.findings);
    es_results_sort_findings(&judged);
    return judged;
}

void es_gate_objections(const es_gate *gate, const es_assessment *assessment, es_findings *out)
{
    if (assessment->is_weaker || (assessment->is_unexcused && !assessment->is_new_none))
        ES_PUSH(gate->arena, out, weakened(gate, assessment));
    else if (assessment->is_new_none)
        ES_PUSH(gate->arena, out, unsafe(gate, assessment));
    ES_EACH(finding, &assessment->findings) {
        if (finding->severity == ES_ERROR && !finding->is_recorded && !finding->is_binding)
            ES_PUSH(gate->arena, out, *finding);
    }
}
