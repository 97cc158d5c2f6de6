#include "output/document/document.h"

#include "baseline/findings.h"
#include "output/document/macros.h"
#include "results/query.h"

const es_report_entry *es_document_entry(const es_document *document, const es_result *function)
{
    return function ? es_map_get(&document->entry_by_function, function) : NULL;
}

/* The worst defect that is repaired in this function; NULL when all come from its callees. */
static const es_witness *own_defect(const es_result *function)
{
    const es_witness *worst = NULL;

    ES_EACH(witness, &function->witnesses)
        if (!witness->is_inherited && witness->cause->function == function &&
            (!worst || es_root_cause_compare(witness->cause, worst->cause) < 0))
            worst = witness;
    return worst;
}

static void file_under_defect(es_arena *arena, es_report_entry *entry)
{
    const es_result *function = entry->function;
    const es_witness *own = own_defect(function);
    const es_witness *called = es_worst_witness(function, true);
    const es_root_cause *worst = es_worst_cause(function);

    if (entry->standing.level == ES_NONE)
        entry->root = own || !worst ? function : worst->function;
    entry->kind = es_defect_name(function->kind);
    entry->defect = function->reason;
    entry->fix = function->fix;
    if (own && called) {
        entry->kind = es_defect_name(own->kind);
        entry->defect = es_arena_printf(arena, "%s; it also depends on %s, which has a defect of its own", own->reason,
                                        called->cause->function->definition->name);
        entry->fix = own->fix;
    }
}

static void add_entries(es_document *document, const es_gate *gate, const es_document_view *view)
{
    es_arena *arena = document->arena;
    const es_result *first = gate->results->functions.items;
    uint32_t *callers = ES_NEW_ARRAY(arena, uint32_t, gate->results->functions.count);
    es_map changes = {0};

    ES_EACH(change, &document->changes) {
        if (change->function)
            es_map_put(arena, &changes, change->function, es_change_name(change->kind));
    }
    ES_EACH(function, &gate->results->functions) {
        ES_EACH(callee, &function->callees)
            callers[*callee - first] += *callee != function;
    }
    ES_EACH(function, &gate->results->functions) {
        es_report_entry entry = {
            .function = function, .callers = callers[function - first], .change = es_map_get(&changes, function)};

        if (!es_paths_cover(view->paths, function->definition->at.file) || (view->changes && !entry.change))
            continue;
        entry.standing = es_standing_of(gate, function);
        entry.status = entry.standing.row ? es_row_status_names[entry.standing.status] : "unrecorded";
        file_under_defect(arena, &entry);
        document->counts[entry.standing.level]++;
        document->assumed[entry.standing.level] += function->assumed;
        ES_PUSH(arena, &document->entries, entry);
    }
    ES_EACH(entry, &document->entries)
        es_map_put(arena, &document->entry_by_function, entry->function, entry);
}

static int by_harm(const void *left, const void *right)
{
    const es_report_defect *a = left;
    const es_report_defect *b = right;
    int order = es_root_cause_compare(a->cause, b->cause);

    return order ? order : (a->root > b->root) - (a->root < b->root);
}

static es_report_defect defect_of(es_document *document, const es_root_cause *cause)
{
    const es_witness *witness = cause->witness;
    es_report_defect defect = {.cause = cause,
                               .root = cause->function,
                               .kind = es_root_cause_kind(cause),
                               .reason = witness->reason,
                               .at = witness->is_reviewed ? cause->function->definition->at : witness->at,
                               .when = es_root_cause_when(document->arena, cause),
                               .fix = witness->is_reviewed ? NULL : witness->fix};

    ES_EACH(reached, &cause->reached) {
        const es_report_entry *entry = es_document_entry(document, *reached);

        if (entry && entry->root && *reached != cause->function)
            ES_PUSH(document->arena, &defect.callers, entry);
    }
    return defect;
}

/* Reviews count here: one can overrule a derived None, or declare one that has no witness. */
static void add_defects(es_document *document)
{
    es_map listed = {0};

    ES_EACH(entry, &document->entries) {
        ES_EACH(witness, &entry->function->witnesses) {
            if (!entry->root || !es_map_add(document->arena, &listed, witness->cause))
                continue;
            ES_PUSH(document->arena, &document->defects, defect_of(document, witness->cause));
            es_map_add(document->arena, &listed, witness->cause->function);
        }
    }
    ES_EACH(entry, &document->entries)
        if (entry->root && !entry->function->witnesses.count && !es_map_get(&listed, entry->function))
            ES_PUSH(document->arena, &document->defects,
                    (es_report_defect){.root = entry->function,
                                       .kind = "review",
                                       .reason = "a reviewer judged it None",
                                       .at = entry->function->definition->at});
    ES_SORT(&document->defects, by_harm);
    es_document_link_macro_defects(document);
}

/* The queue gives only a short reason. An auditor wants the defect or the assumption itself. */
static const char *reason_to_review(es_arena *arena, const es_report_entry *entry, const char *why)
{
    const es_result *function = entry->function;
    const char *detail = entry->defect;

    ES_EACH(step, &function->chains) {
        if (!detail && step->role == ES_ROLE_ASSUMPTION && es_evidence_is_last(&function->chains, step))
            detail = step->note;
    }
    if (!detail)
        return why;
    return entry->standing.review_has_lapsed ? es_arena_printf(arena, "%s; %s", why, detail) : detail;
}

static void add_queue(es_document *document, const es_gate *gate)
{
    es_queue queue = es_review_queue(gate);

    ES_EACH(waiting, &queue) {
        es_report_entry *entry = es_map_get(&document->entry_by_function, waiting->function);

        if (!entry)
            continue;
        ES_PUSH(document->arena, &document->queue, entry);
        entry->queue_place = document->queue.count;
        entry->queued = reason_to_review(document->arena, entry, waiting->why);
    }
}

/* Both lie in one array, whose order decides a tie. */
static int by_defect(const void *left, const void *right)
{
    const es_finding *a = *(const es_finding *const *)left;
    const es_finding *b = *(const es_finding *const *)right;

    return a->defect != b->defect ? es_root_cause_compare(a->defect, b->defect) : (a > b) - (a < b);
}

static void add_findings(es_document *document, const es_gate *gate, const es_document_view *view)
{
    es_results judged = es_gate_findings(gate);
    ES_ARRAY(const es_finding *) ranked = {0};

    ES_EACH(finding, &judged.findings)
        ES_PUSH(document->arena, &ranked, finding);
    ES_SORT(&ranked, by_defect);
    for (es_severity severity = ES_ERROR; severity > ES_OFF; severity--) {
        for (uint32_t i = 0; view->since_findings && i < view->since_findings->count; i++) {
            const es_finding *finding = &view->since_findings->items[i];

            if (finding->severity == severity && (!finding->function || es_document_entry(document, finding->function)))
                ES_PUSH(document->arena, &document->findings, *finding);
        }
        ES_EACH(each, &ranked) {
            const es_finding *finding = *each;
            bool is_shown = finding->function ? es_document_entry(document, finding->function) != NULL
                                              : es_paths_cover(view->paths, finding->at.file);
            /* The report has sections for the review queue and the defects, and its scope says when nothing is on
             * record. */
            bool is_said = finding->kind == ES_FINDING_NEEDS_REVIEW ||
                           (finding->is_recorded && finding->kind == ES_FINDING_UNSAFE) ||
                           (!gate->baseline->rows.count && finding->kind == ES_FINDING_UNCLASSIFIED);

            if (finding->severity == severity && is_shown && !is_said)
                ES_PUSH(document->arena, &document->findings, *finding);
        }
    }
}

void es_document_fill(es_document *document, const es_gate *gate, const es_document_view *view)
{
    document->results = gate->results;
    if (view->changes)
        document->changes = es_report_changes_of(document->arena, document->root, gate, view->changes, view->paths);
    add_entries(document, gate, view);
    add_defects(document);
    add_queue(document, gate);
    add_findings(document, gate, view);
}
