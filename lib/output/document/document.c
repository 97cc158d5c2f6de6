#include "output/document/document.h"

#include "baseline/findings.h"
#include "results/query.h"

const es_report_entry *es_document_entry(const es_document *document, const es_result *function)
{
    return function ? es_map_get(&document->entry_by_function, function) : NULL;
}

bool es_evidence_is_last(const es_evidence_list *list, const es_evidence *step)
{
    return step + 1 == list->items + list->count || step[1].depth != step->depth + 1;
}

static const char *describe_change(es_arena *arena, const es_gate *gate, const es_row_change *change)
{
    const es_row *before = change->before;
    const char *was = !before ? NULL : before->bad_level ? "without a level" : es_level_name(before->level);

    if (!change->function)
        return es_arena_printf(arena, "was %s; it is gone, or out of scope", was);
    const es_definition *definition = change->function->definition;
    const char *now = es_level_name(es_standing_of(gate, change->function).level);
    if (!before)
        return es_arena_printf(arena, "new, %s", now);
    const char *levels = strcmp(was, now) == 0 ? es_arena_printf(arena, "still %s", now)
                                               : es_arena_printf(arena, "was %s, now %s", was, now);
    if (before->file != definition->at.file || before->function != definition->id)
        return es_arena_printf(arena, "%s; formerly %s in %s", levels, before->function, before->file);
    return levels;
}

static void add_changes(es_document *document, const es_gate *gate, const es_document_view *view)
{
    static const es_row_change_kind order[] = {ES_CHANGE_REMOVED,  ES_CHANGE_WEAKENED, ES_CHANGE_ADDED,
                                               ES_CHANGE_IMPROVED, ES_CHANGE_REVIEWED, ES_CHANGE_MOVED,
                                               ES_CHANGE_EDITED,   ES_CHANGE_ROW};

    for (size_t i = 0; i < ES_COUNT(order); i++) {
        ES_EACH(change, view->changes) {
            const es_result *function = change->function;
            es_location at = function ? function->definition->at : (es_location){.file = change->before->file};

            if (change->kind == order[i] && es_paths_cover(view->paths, at.file))
                ES_PUSH(document->arena, &document->changes,
                        (es_finding){.check = es_change_name(change->kind),
                                     .at = at,
                                     .function = function,
                                     .function_name = function ? function->definition->id : change->before->function,
                                     .message = describe_change(document->arena, gate, change)});
        }
    }
}

static const es_result *root_of(const es_map *by_definition, const es_result *function)
{
    const es_definition *root = function->root_definition;
    const es_result *found =
        root ? es_map_get(by_definition, es_intern_printf("%s\n%s", root->at.file, root->id)) : NULL;

    return found ? found : function;
}

static void add_entries(es_document *document, const es_gate *gate, const es_document_view *view)
{
    es_arena *arena = document->arena;
    const es_result *first = gate->results->functions.items;
    uint32_t *callers = ES_NEW_ARRAY(arena, uint32_t, gate->results->functions.count);
    es_map changes = {0};
    es_map by_definition = {0};

    ES_EACH(change, &document->changes) {
        if (change->function)
            es_map_put(arena, &changes, change->function, change->check);
    }
    ES_EACH(function, &gate->results->functions) {
        const es_definition *definition = function->definition;

        if (function->level == ES_NONE)
            es_map_put(arena, &by_definition, es_intern_printf("%s\n%s", definition->at.file, definition->id),
                       function);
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
        entry.root = entry.standing.level == ES_NONE ? root_of(&by_definition, function) : NULL;
        document->counts[entry.standing.level]++;
        document->assumed[entry.standing.level] += function->assumed;
        ES_PUSH(arena, &document->entries, entry);
    }
    ES_EACH(entry, &document->entries)
        es_map_put(arena, &document->entry_by_function, entry->function, entry);
}

static int by_reach(const void *left, const void *right)
{
    const es_root_cause *a = left;
    const es_root_cause *b = right;

    if (a->callers.count != b->callers.count)
        return a->callers.count > b->callers.count ? -1 : 1;
    return (a->root > b->root) - (a->root < b->root);
}

static void add_defects(es_document *document)
{
    es_map places = {0};

    ES_EACH(entry, &document->entries) {
        if (!entry->root)
            continue;
        const uint32_t *place = es_map_get(&places, entry->root);
        if (!place) {
            place = es_arena_copy(document->arena, &document->defects.count, sizeof *place);
            es_map_put(document->arena, &places, entry->root, place);
            ES_PUSH(document->arena, &document->defects, (es_root_cause){.root = entry->root});
        }
        if (entry->root != entry->function)
            ES_PUSH(document->arena, &document->defects.items[*place].callers, entry);
    }
    ES_SORT(&document->defects, by_reach);
}

/* The queue gives only a short reason. An auditor wants the defect or the assumption itself. */
static const char *reason_to_review(es_arena *arena, const es_report_entry *entry, const char *why)
{
    const es_result *function = entry->function;
    const char *detail = function->reason;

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

static void add_findings(es_document *document, const es_gate *gate, const es_document_view *view)
{
    es_results judged = es_gate_findings(gate);

    for (es_severity severity = ES_ERROR; severity > ES_OFF; severity--) {
        for (uint32_t i = 0; view->since_findings && i < view->since_findings->count; i++) {
            const es_finding *finding = &view->since_findings->items[i];

            if (finding->severity == severity)
                ES_PUSH(document->arena, &document->findings, *finding);
        }
        ES_EACH(finding, &judged.findings) {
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
        add_changes(document, gate, view);
    add_entries(document, gate, view);
    add_defects(document);
    add_queue(document, gate);
    add_findings(document, gate, view);
}
