#include "baseline/findings.h"

#include "base/map.h"

es_severity es_gate_severity_of(const es_gate *gate, const char *check, es_severity usual)
{
    ES_EACH(setting, &gate->severities) {
        if (strcmp(setting->check, check) == 0)
            return setting->severity;
    }
    return usual;
}

ES_PRINTF(5, 6)
static es_finding make(const es_gate *gate, const es_verdict *verdict, const char *check, es_severity severity,
                       const char *format, ...)
{
    const es_definition *definition = verdict->function->definition;
    va_list arguments;

    va_start(arguments, format);
    const char *predicate = es_arena_vprintf(gate->arena, format, arguments);
    va_end(arguments);
    return (es_finding){.check = check,
                        .severity = severity,
                        .at = definition->at,
                        .function = verdict->function,
                        .function_name = definition->name,
                        .message = es_arena_printf(gate->arena, "%s %s", definition->id, predicate)};
}

/* A function's id, and its file when that is not `home`. */
static const char *mention(const es_gate *gate, es_name id, es_name file, es_name home)
{
    return file == home ? id : es_arena_printf(gate->arena, "%s in %s", id, file);
}

/* ---- weakened ---- */

static bool is_in_evidence(const es_result *function, const es_result *callee)
{
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->depth && evidence->function && strcmp(evidence->function, callee->definition->name) == 0)
            return true;
    }
    return false;
}

/* The callee that got weaker, preferring one that the evidence passes through; NULL when there is none. */
static const es_verdict *weaker_callee(const es_gate *gate, const es_verdict *verdict)
{
    const es_verdict *found = NULL;

    ES_EACH(callee, &verdict->function->callees) {
        const es_verdict *candidate = es_gate_verdict(gate, *callee);

        if (candidate == verdict || !candidate->is_weaker)
            continue;
        if (is_in_evidence(verdict->function, *callee))
            return candidate;
        found = found ? found : candidate;
    }
    return found;
}

static const es_result *callee_named(const es_result *function, const char *name)
{
    ES_EACH(callee, &function->callees) {
        if (strcmp((*callee)->definition->name, name) == 0)
            return *callee;
    }
    return NULL;
}

/* A row that got weaker further down the evidence, behind callees that kept their level; NULL when there is none. */
static const es_verdict *weaker_descendant(const es_gate *gate, const es_verdict *verdict)
{
    const es_result *caller = verdict->function;

    ES_EACH_STEP(evidence, &verdict->function->chains) {
        if (!evidence->depth) {
            caller = verdict->function;
            continue;
        }
        const es_result *callee = evidence->function ? callee_named(caller, evidence->function) : NULL;
        if (!callee)
            continue;
        if (callee != verdict->function && es_gate_verdict(gate, callee)->is_weaker)
            return es_gate_verdict(gate, callee);
        caller = callee;
    }
    return NULL;
}

/* The callee on the way to the mutation or the throw. It is the cause when no row fell: one in a header, say. */
static const char *callee_towards(const es_result *function, es_role role)
{
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role == role && evidence->depth && evidence->function)
            return evidence->function;
    }
    return NULL;
}

static const char *cause_of_weakening(const es_gate *gate, const es_verdict *verdict)
{
    const es_verdict *direct = weaker_callee(gate, verdict);
    const es_verdict *callee = direct ? direct : weaker_descendant(gate, verdict);
    es_name home = verdict->function->definition->at.file;

    if (callee) {
        const es_definition *definition = callee->function->definition;

        return es_arena_printf(gate->arena, ": it %s %s, which fell from %s to %s", direct ? "calls" : "reaches",
                               mention(gate, definition->id, definition->at.file, home),
                               es_level_name(callee->promised), es_level_name(callee->function->level));
    }
    const char *thrower = callee_towards(verdict->function, ES_ROLE_THROW);
    const char *mutator = callee_towards(verdict->function, ES_ROLE_MUTATION);

    /* A function that could throw before may owe its fall to either. */
    if (mutator && verdict->promised != ES_NOTHROW)
        return es_arena_printf(gate->arena, ": it changes state through %s, and can then throw%s%s", mutator,
                               thrower ? " through " : "", thrower ? thrower : "");
    return thrower ? es_arena_printf(gate->arena, ": it can throw through %s", thrower) : "";
}

static es_finding weakened(const es_gate *gate, const es_verdict *verdict)
{
    const es_lineage *lineage = &verdict->lineage;
    const char *from = es_level_name(verdict->promised);
    const char *to = es_level_name(verdict->function->level);
    const char *cause = cause_of_weakening(gate, verdict);
    const char *former =
        mention(gate, lineage->ancestor->function, lineage->ancestor->file, verdict->function->definition->at.file);
    es_finding finding;

    if (lineage->has_own_row)
        finding = make(gate, verdict, "weakened", ES_ERROR, "fell from %s to %s%s", from, to, cause);
    else if (lineage->is_guess)
        finding = make(gate, verdict, "weakened", ES_ERROR,
                       "is %s, and may be an edited %s, which was %s and is gone%s", to, former, from, cause);
    else
        finding =
            make(gate, verdict, "weakened", ES_ERROR, "fell from %s to %s since it was %s%s", from, to, former, cause);
    finding.evidence = es_evidence_unfold(gate->arena, &verdict->function->chains);
    finding.fix = verdict->function->fix;
    return finding;
}

/* ---- unsafe ---- */

static bool has_cause_in(const es_result *function, const es_result *callee)
{
    const es_definition *root = function->root_definition;

    if (callee == function || callee->level != ES_NONE)
        return false;
    if (callee->kind == ES_DEFECT_CALLEE)
        return function->root_cause && callee->root_cause && strcmp(function->root_cause, callee->root_cause) == 0;
    return root && root->id == callee->definition->id && root->at.file == callee->definition->at.file;
}

/* A defect in a function without a row is reported at the nearest caller that has one. */
static bool is_root_cause(const es_result *function)
{
    if (function->kind != ES_DEFECT_CALLEE)
        return true;
    ES_EACH(callee, &function->callees) {
        if (has_cause_in(function, *callee))
            return false;
    }
    return true;
}

static es_finding unsafe(const es_gate *gate, const es_verdict *verdict)
{
    const es_result *function = verdict->function;
    es_finding finding = make(gate, verdict, "unsafe", verdict->is_new_none ? ES_ERROR : ES_WARNING, "is None: %s",
                              function->reason ? function->reason : "it can throw while an invariant is broken");

    finding.is_recorded = !verdict->is_new_none;
    finding.evidence = es_evidence_unfold(gate->arena, &function->chains);
    finding.fix = function->fix;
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

static void add_unclassified(const es_gate *gate, const es_verdict *verdict, es_findings *out)
{
    const es_row *row = verdict->lineage.row;
    const char *level = es_level_name(verdict->function->level);

    if (!row)
        ES_PUSH(gate->arena, out,
                make(gate, verdict, "unclassified", ES_ERROR, "is not in the baseline; it is %s", level));
    else if (!verdict->lineage.has_own_row)
        ES_PUSH(gate->arena, out,
                make(gate, verdict, "unclassified", ES_ERROR, "is in the baseline only as %s; it is %s",
                     mention(gate, row->function, row->file, verdict->function->definition->at.file), level));
    else if (row->bad_level)
        ES_PUSH(gate->arena, out,
                make(gate, verdict, "unclassified", ES_ERROR,
                     "has no valid level at line %u of the baseline: \"%s\" is not NoThrow, Strong, Basic or None",
                     row->line, row->bad_level));
    else if (verdict->is_edited)
        ES_PUSH(gate->arena, out,
                make(gate, verdict, "changed", ES_ERROR, "has changed since it was recorded; it is %s%s", level,
                     hint_on_hash(row, verdict->function->definition)));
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

/* What the new analysis sees. Functions that fall through the same callee end their paths in the same words. */
static const char *cause_of_reassessment(const es_gate *gate, const es_result *function, const char *check)
{
    const char *assumption = end_of_path(function, ES_ROLE_ASSUMPTION);
    const char *thrown = end_of_path(function, ES_ROLE_THROW);
    bool is_weakened = strcmp(check, "weakened") == 0;

    if (strcmp(check, "improved") == 0)
        return es_arena_printf(gate->arena, "now %s, which is better", es_level_name(function->level));
    if (strcmp(check, "needs-review") == 0)
        return assumption ? es_arena_printf(gate->arena, "now assumed: %s", assumption) : "a review has lapsed";
    if (!is_weakened && strcmp(check, "unsafe") != 0)
        return es_arena_printf(gate->arena, "a new finding of %s", check);
    if (function->level == ES_NONE)
        return es_arena_printf(gate->arena, "now None, through a defect in %s",
                               function->root_cause ? function->root_cause : function->definition->name);
    if (function->assumed && assumption)
        return es_arena_printf(gate->arena, "now weaker: %s", assumption);
    return es_arena_printf(gate->arena, "now weaker: %s", thrown ? thrown : "can throw");
}

/* What would be an error, or news, comes from the tool's having changed rather than the code. */
static es_finding blame_revision(const es_gate *gate, const es_verdict *verdict, es_finding finding)
{
    if (!verdict->is_reassessed || finding.is_recorded || es_gate_severity_of(gate, finding.check, ES_ERROR) == ES_OFF)
        return finding;
    finding.message = es_arena_printf(gate->arena, "%s (%s by analysis %u; the baseline is from analysis %u)",
                                      finding.message, finding.check, gate->revision, gate->baseline->revision);
    finding.cause = cause_of_reassessment(gate, verdict->function, finding.check);
    finding.key = finding.check;
    finding.check = "reassessed";
    finding.severity = ES_WARNING;
    finding.evidence = (es_evidence_list){0};
    return finding;
}

static const char *why_review_lapsed(const es_verdict *verdict)
{
    if (!es_row_is_review(verdict->lineage.row))
        return "its review lacks a level, or the reason why it differs from the derived one";
    if (verdict->is_edited)
        return "it has changed since its review";
    return verdict->is_weaker ? "it has fallen since its review"
                              : "it has a witness or an assumption that its reviewer did not see";
}

static void add_needs_review(const es_gate *gate, const es_verdict *verdict, es_findings *out)
{
    const es_row *row = verdict->lineage.row;
    const es_result *function = verdict->function;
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
        why = verdict->keeps_review ? NULL : why_review_lapsed(verdict);
        break;
    }
    if (!why)
        return;
    es_finding finding = make(gate, verdict, "needs-review", ES_WARNING, "needs a review: %s", why);
    finding.is_recorded = row->status == ES_ROW_NEEDS_REVIEW;
    ES_EACH_STEP(evidence, &function->chains) {
        if (evidence->role == ES_ROLE_ASSUMPTION && !finding.is_recorded)
            ES_PUSH(gate->arena, &finding.evidence, *evidence);
    }
    ES_PUSH(gate->arena, out, blame_revision(gate, verdict, finding));
}

static void add_level_findings(const es_gate *gate, const es_verdict *verdict, es_findings *out)
{
    const es_result *function = verdict->function;
    bool is_overruled = verdict->keeps_review && verdict->lineage.row->level != ES_NONE;
    bool is_unsafe = function->level == ES_NONE && is_root_cause(function) && !is_overruled &&
                     es_gate_severity_of(gate, "unsafe", ES_ERROR) != ES_OFF;

    if (verdict->is_weaker) {
        es_finding finding = weakened(gate, verdict);

        if (is_unsafe) { /* which shows the same witness */
            finding.evidence = (es_evidence_list){0};
            finding.fix = NULL;
        }
        ES_PUSH(gate->arena, out, blame_revision(gate, verdict, finding));
    } else if (verdict->has_promise && !verdict->lineage.is_guess && function->level < verdict->promised) {
        es_finding finding = make(gate, verdict, "improved", ES_NOTE, "rose from %s to %s",
                                  es_level_name(verdict->promised), es_level_name(function->level));

        ES_PUSH(gate->arena, out, blame_revision(gate, verdict, finding));
    }
    if (is_unsafe)
        ES_PUSH(gate->arena, out, blame_revision(gate, verdict, unsafe(gate, verdict)));
}

static void add_check_findings(const es_gate *gate, const es_verdict *verdict, es_findings *out)
{
    ES_EACH(finding, &verdict->findings)
        ES_PUSH(gate->arena, out, finding->severity >= ES_WARNING ? blame_revision(gate, verdict, *finding) : *finding);
}

static es_finding stale(const es_gate *gate, const es_vacancy *vacancy)
{
    const es_row *row = vacancy->row;
    const char *fate = vacancy->is_out_of_sight ? "is outside the files of this run" : "is gone, or has left the scope";

    if (vacancy->heir) {
        const es_definition *heir = vacancy->heir->function->definition;

        fate = es_arena_printf(gate->arena, "is now %s", mention(gate, heir->id, heir->at.file, row->file));
    }
    return (es_finding){.check = "stale",
                        .severity = ES_WARNING,
                        .at = {.file = row->file},
                        .function_name = es_id_name(row->function),
                        .message = es_arena_printf(gate->arena, "%s %s", row->function, fate)};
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

/* A source that this build leaves out is audited all the same when another variant has rows for it. */
static void add_file_findings(const es_gate *gate, es_findings *out)
{
    es_map elsewhere = {0};

    ES_EACH(row, &gate->baseline->rows) {
        if (strcmp(row->variant, gate->variant) != 0)
            es_map_put(gate->arena, &elsewhere, row->file, row);
    }
    ES_EACH(finding, &gate->results->findings) {
        if (!finding->function && finding->severity != ES_OFF &&
            !(strcmp(finding->check, ES_UNCOMPILED) == 0 && es_map_get(&elsewhere, finding->at.file)))
            ES_PUSH(gate->arena, out, *finding);
    }
}

es_results es_gate_findings(const es_gate *gate)
{
    es_results judged = {.functions = gate->results->functions, .problems = gate->results->problems};

    ES_EACH(verdict, &gate->verdicts) {
        add_unclassified(gate, verdict, &judged.findings);
        add_level_findings(gate, verdict, &judged.findings);
        add_needs_review(gate, verdict, &judged.findings);
        add_check_findings(gate, verdict, &judged.findings);
    }
    add_file_findings(gate, &judged.findings);
    ES_EACH(vacancy, &gate->vacancies)
        ES_PUSH(gate->arena, &judged.findings, stale(gate, vacancy));
    apply_severities(gate, &judged.findings);
    es_results_sort_findings(&judged);
    return judged;
}

void es_gate_objections(const es_gate *gate, const es_verdict *verdict, es_findings *out)
{
    if (verdict->is_weaker)
        ES_PUSH(gate->arena, out, weakened(gate, verdict));
    else if (verdict->is_new_none)
        ES_PUSH(gate->arena, out, unsafe(gate, verdict));
    ES_EACH(finding, &verdict->findings) {
        if (finding->severity == ES_ERROR && !finding->is_recorded)
            ES_PUSH(gate->arena, out, *finding);
    }
}
