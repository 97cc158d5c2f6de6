#include "baseline/history.h"

#include "base/map.h"
#include "baseline/causes.h"
#include "baseline/findings.h"
#include "baseline/uncompiled.h"

typedef struct history {
    es_arena *arena;
    const es_gate *then;
    es_map told; /* the new findings of today's gate, by told_key */
    es_findings *out;
} history;

es_finding es_history_finding(es_arena *arena, const es_result *function, es_finding_kind kind, es_severity severity,
                              const char *predicate)
{
    return es_finding_as(kind,
                         (es_finding){.severity = severity,
                                      .at = function->definition->at,
                                      .function = function,
                                      .function_name = function->definition->name,
                                      .message = es_arena_printf(arena, "%s %s", function->definition->id, predicate)});
}

static es_name told_key(const es_result *function, const char *check)
{
    return es_intern_printf("%s\n%s\n%s", function->definition->at.file, function->definition->id, check);
}

/* The reason that the row has gained; NULL when it has none, or still the one that was given for something else. */
static const char *new_reason(const es_assessment *then, const es_assessment *now)
{
    const es_row *row = now->lineage.row;

    if (!row || !*row->reason || (then->lineage.row && strcmp(then->lineage.row->reason, row->reason) == 0))
        return NULL;
    return row->reason;
}

static void add_objections(history *h, const es_assessment *then, const es_assessment *now)
{
    const char *reason = new_reason(then, now);
    es_findings objections = {0};
    es_assessment judged = *then;

    judged.is_unexcused &= !now->keeps_review; /* add_review tells of the new review */
    es_gate_objections(h->then, &judged, &objections);
    ES_EACH(finding, &objections) {
        const es_finding *told = es_map_get(&h->told, told_key(now->function, finding->check));

        if (told && (told->severity >= es_gate_severity_of(h->then, finding->check, ES_ERROR) || then->is_reassessed))
            continue;
        if (!told && then->is_reassessed && es_gate_edits(h->then, ES_SINCE_RECORD)) {
            finding->cause = "results of another revision of the analysis, recorded for code that has not changed";
            finding->key = finding->check;
            *finding = es_finding_as(ES_FINDING_REASSESSED, *finding);
            finding->severity = ES_NOTE;
        } else if (!told && reason) {
            finding->cause = es_arena_printf(h->arena, "accepted with the reason \"%s\"", reason);
            finding->key = finding->check;
            *finding = es_finding_as(ES_FINDING_ACCEPTED, *finding);
            finding->severity = ES_WARNING;
        } else if (!told) {
            finding->message =
                es_arena_printf(h->arena, "%s; the baseline gives no new reason for it", finding->message);
        }
        ES_PUSH(h->arena, h->out, *finding);
    }
}

/* Reports a row whose level was lowered although the code was not: it would let a later weakening pass. */
static void add_lowered_row(history *h, const es_assessment *then, const es_assessment *now)
{
    const es_row *row = now->lineage.row;

    if (!row || !then->has_promise || then->is_weaker || !now->has_promise)
        return;
    bool level_counts = !row->bad_level && row->status != ES_ROW_REVIEWED && row->level > now->promised;
    es_level level = level_counts ? row->level : now->promised;
    if (level > then->promised)
        ES_PUSH(h->arena, h->out,
                es_history_finding(h->arena, now->function, ES_FINDING_WEAKENED, ES_ERROR,
                                   es_arena_printf(h->arena, "is %s, but its row was lowered from %s to %s",
                                                   es_level_name(now->function->level), es_level_name(then->promised),
                                                   es_level_name(level))));
}

static void add_review(history *h, const es_assessment *then, const es_assessment *now)
{
    const es_result *function = now->function;

    if (es_change_has_new_review(then, now)) {
        const es_row *row = now->lineage.row;
        es_level level = es_assessment_reviewed_level(now);
        es_level before = then->keeps_review ? es_assessment_reviewed_level(then) : function->level;
        const char *predicate =
            es_arena_printf(h->arena, "is derived as %s, and was reviewed as %s by %s%s%s",
                            es_level_name(function->level), es_level_name(level),
                            *row->reviewer ? row->reviewer : "nobody named", *row->reason ? ": " : "", row->reason);

        ES_PUSH(h->arena, h->out,
                level < before || level < function->level
                    ? es_history_finding(h->arena, function, ES_FINDING_RAISED, ES_WARNING, predicate)
                    : es_history_finding(h->arena, function, ES_FINDING_REVIEWED, ES_NOTE, predicate));
    } else if (then->keeps_review && !now->keeps_review) {
        ES_PUSH(h->arena, h->out,
                es_history_finding(h->arena, function, ES_FINDING_RELAXED, ES_WARNING,
                                   es_arena_printf(h->arena, "has lost its review as %s, which would still hold",
                                                   es_level_name(es_assessment_reviewed_level(then)))));
    }
}

/* `update` records a new assumption without --allow-weaker, which silences the gate's warning. So it is reported here.
 */
static void add_assumption(history *h, const es_assessment *then, const es_assessment *now)
{
    const es_row *before = then->lineage.row;

    if (before && before->status == ES_ROW_DERIVED && now->function->assumed && !now->keeps_review &&
        !then->is_weaker && !then->is_reassessed && !es_map_get(&h->told, told_key(now->function, "needs-review")))
        ES_PUSH(h->arena, h->out,
                es_history_finding(h->arena, now->function, ES_FINDING_NEEDS_REVIEW, ES_WARNING,
                                   "needs a review: its level was proved, and is now assumed"));
}

/* Listing a file as uncompiled ends the gate's finding about it. */
static void add_uncompiled(history *h, const es_gate *now)
{
    es_map recorded = es_uncompiled_recorded(h->arena, now->baseline);
    es_findings unaccounted = {0};

    es_uncompiled_judge(h->then, &unaccounted);
    ES_EACH(finding, &unaccounted) {
        if (!es_map_get(&recorded, finding->at.file))
            continue;
        *finding = es_finding_as(ES_FINDING_OUT_OF_SCOPE, *finding);
        finding->severity = ES_WARNING;
        finding->cause = "files that the baseline now lists as uncompiled";
        finding->fix = NULL;
        ES_PUSH(h->arena, h->out, *finding);
    }
}

void es_history_findings(const es_gate *then, const es_gate *now, es_findings *out)
{
    history h = {.arena = now->arena, .then = then, .out = out};
    es_results today = es_gate_findings(now);

    ES_EACH(finding, &today.findings) {
        const char *check = finding->kind == ES_FINDING_REASSESSED ? finding->key : finding->check;

        if (finding->function && !finding->is_recorded)
            es_map_put(h.arena, &h.told, told_key(finding->function, check), finding);
    }
    ES_EACH(before, &then->assessments) {
        const es_assessment *after = es_gate_assessment(now, before->function);

        add_objections(&h, before, after);
        add_lowered_row(&h, before, after);
        add_review(&h, before, after);
        add_assumption(&h, before, after);
    }
    add_uncompiled(&h, now);
    es_causes_trace(then, out);
}
