#include "output/text/findings.h"

#include "output/text/text.h"
#include "results/causes.h"

/* With ES_DETAIL_SCREEN, a topic shows its evidence if it starts within DETAILED_LINES, and is listed if it starts
 * within LISTED_LINES. */
enum { DETAILED_LINES = 8, LISTED_LINES = 15, FEWEST_TOPICS = 3, MOST_CHAINS = 3, MOST_CALLERS = 3, MOST_EXAMPLES = 5 };

/* The order of topics within one severity. Unaudited files come first, since they can cause all the rest. */
typedef enum rank { RANK_UNSEEN_CODE, RANK_DEFECT, RANK_REGRESSION, RANK_EVIDENCE, RANK_SHARED_CAUSE, RANK_OTHER } rank;

/* The findings with one root or one cause, or one that stands alone. */
typedef struct topic {
    const es_finding *lead;
    ES_ARRAY(const es_finding *) members; /* with the lead; for a root, one for each function */
    uint32_t position;
} topic;

typedef ES_ARRAY(topic *) topics;

static rank rank_of(const topic *own)
{
    const es_finding *lead = own->lead;

    if (lead->cause)
        return !lead->function && lead->severity == ES_ERROR ? RANK_UNSEEN_CODE : RANK_SHARED_CAUSE;
    if (lead->root)
        return lead->function->level == ES_NONE ? RANK_DEFECT : RANK_REGRESSION;
    return lead->evidence.count ? RANK_EVIDENCE : RANK_OTHER;
}

static int by_urgency(const void *left, const void *right)
{
    const topic *a = *(topic *const *)left;
    const topic *b = *(topic *const *)right;

    if (a->lead->severity != b->lead->severity)
        return a->lead->severity > b->lead->severity ? -1 : 1;
    if (rank_of(a) != rank_of(b))
        return rank_of(a) < rank_of(b) ? -1 : 1;
    if (a->lead->defect != b->lead->defect)
        return es_root_cause_compare(a->lead->defect, b->lead->defect);
    if (a->members.count != b->members.count)
        return a->members.count > b->members.count ? -1 : 1;
    return (a->position > b->position) - (a->position < b->position);
}

/* NULL for a finding that stands alone. */
static es_name topic_key(const es_finding *finding)
{
    if (finding->cause)
        return es_intern_printf("%s %d %s", finding->check, finding->severity, finding->cause);
    return finding->root ? es_intern_printf("%d %s", finding->severity, finding->root) : NULL;
}

static bool is_nearer(const es_finding *a, const es_finding *b)
{
    return a->distance != b->distance ? a->distance < b->distance : a->evidence.count && !b->evidence.count;
}

/* For a function with a regression, the findings that it is new, edited or in need of a review are left out. */
static bool is_implied(const es_finding *finding, const es_map *regressed)
{
    const es_finding *regression = finding->function ? es_map_get(regressed, finding->function) : NULL;

    return regression && finding->is_bookkeeping && finding->severity <= regression->severity;
}

static topics gather(es_arena *arena, const es_findings *findings)
{
    es_map regressed = {0};
    es_map by_key = {0};
    es_map told = {0};
    topics all = {0};

    ES_EACH(finding, findings)
        if (finding->root && !finding->is_recorded)
            es_map_put(arena, &regressed, finding->function, finding);
    ES_EACH(finding, findings) {
        if (finding->is_recorded || is_implied(finding, &regressed))
            continue;
        es_name key = topic_key(finding);
        topic *own = key ? es_map_get(&by_key, key) : NULL;

        if (!own) {
            own = es_arena_copy(arena, &(topic){.lead = finding, .position = all.count}, sizeof *own);
            ES_PUSH(arena, &all, own);
        }
        if (key)
            es_map_put(arena, &by_key, key, own);
        bool has_root = finding->root && !finding->cause;
        if (has_root && is_nearer(finding, own->lead))
            own->lead = finding;
        if (!has_root || !es_map_get_pair(&told, own, finding->function))
            ES_PUSH(arena, &own->members, finding);
        if (has_root)
            es_map_put_pair(arena, &told, own, finding->function, finding);
    }
    ES_SORT(&all, by_urgency);
    return all;
}

const es_finding *es_findings_lead(es_arena *arena, const es_findings *findings)
{
    topics all = gather(arena, findings);

    return all.count ? all.items[0]->lead : NULL;
}

/* Prints two steps of each chain of calls: the first, without its source line, and the last. */
static void print_brief_evidence(es_printer *printer, const es_evidence_list *steps)
{
    uint32_t chains = 0;

    for (uint32_t i = 0; i < steps->count; i++) {
        const es_evidence *step = &steps->items[i];
        bool is_start = !i || es_evidence_is_last(steps, step - 1);

        chains += is_start;
        if (step->role == ES_ROLE_PROOF || (chains > MOST_CHAINS && step->role != ES_ROLE_GROUNDS))
            continue;
        if (es_evidence_is_last(steps, step)) {
            es_text_evidence(printer, step);
        } else if (is_start) {
            es_print_location(printer, step->at);
            es_print(printer, ES_CYAN, "%s:", es_role_name(step->role));
            es_print_line(printer, " %s", step->note ? step->note : step->text);
        }
    }
}

static void print_callers(es_printer *printer, const topic *own, uint32_t most)
{
    uint32_t count = own->members.count - 1;
    const char *more = es_printer_count(printer, count, "more function");
    uint32_t shown = 0;

    if (own->lead->function->level == ES_NONE)
        es_print_line(printer, "  The same defect makes %s None%s", more, most ? ":" : ".");
    else
        es_print_line(printer, "  The same cause weakens %s%s", more, most ? ":" : ".");
    ES_EACH(member, &own->members) {
        if ((*member)->function == own->lead->function || shown++ >= most)
            continue;
        es_print(printer, ES_PLAIN, "  ");
        es_print_location(printer, (*member)->at);
        es_print(printer, ES_PLAIN, "%s [%s]", (*member)->function->definition->id, (*member)->check);
        if (shown == most && count > most)
            es_print(printer, ES_PLAIN, ", and %u more", count - most);
        es_print_newline(printer);
    }
}

static void print_shared_cause(es_printer *printer, const topic *own, uint32_t most)
{
    const es_finding *lead = own->lead;

    es_text_severity(printer, lead->severity);
    es_print(printer, ES_BOLD, "%s: %s", es_printer_count(printer, own->members.count, "result"), lead->cause);
    es_print_line(printer, " [%s]", lead->check);
    for (uint32_t i = 0; i < own->members.count && i < most; i++) {
        es_print(printer, ES_PLAIN, "  ");
        es_print_location(printer, own->members.items[i]->at);
        es_print_line(printer, "%s", own->members.items[i]->message);
    }
    if (own->members.count > most)
        es_print_line(printer, "  and %u more", own->members.count - most);
}

static void print_topic(es_printer *printer, const topic *own, es_detail detail, bool has_room)
{
    if (own->lead->cause) {
        print_shared_cause(printer, own, detail == ES_DETAIL_ALL ? UINT32_MAX : has_room ? MOST_EXAMPLES : 1);
        return;
    }
    if (detail == ES_DETAIL_ALL) {
        es_text_finding(printer, own->lead);
    } else {
        es_text_headline(printer, own->lead);
        if (has_room) {
            print_brief_evidence(printer, &own->lead->evidence);
            es_text_fix(printer, own->lead->fix);
        }
    }
    if (own->members.count > 1)
        print_callers(printer, own, detail == ES_DETAIL_ALL ? UINT32_MAX : has_room ? MOST_CALLERS : 0);
}

static void print_rest(es_printer *printer, topic *const *rest, uint32_t count)
{
    es_map counts = {0};
    es_names checks = {0};

    for (uint32_t i = 0; i < count; i++) {
        es_name check = es_intern(rest[i]->lead->check);
        uintptr_t known = (uintptr_t)es_map_get(&counts, check);

        if (!known)
            ES_PUSH(printer->arena, &checks, check);
        es_map_put(printer->arena, &counts, check, (void *)(known + rest[i]->members.count));
    }
    es_print(printer, ES_PLAIN, "Not shown:");
    ES_EACH(check, &checks)
        es_print(printer, ES_PLAIN, "%s %u %s", check == checks.items ? "" : ",",
                 (unsigned)(uintptr_t)es_map_get(&counts, *check), *check);
    es_print_line(printer, ". --verbose lists them all.");
}

void es_text_findings(es_printer *printer, const es_findings *findings, es_detail detail)
{
    topics all = gather(printer->arena, findings);
    uint32_t start = printer->lines;

    for (uint32_t i = 0; i < all.count; i++) {
        uint32_t used = printer->lines - start;
        /* Notes and warnings do not lengthen a refusal. */
        bool is_aside = all.items[0]->lead->severity == ES_ERROR && all.items[i]->lead->severity != ES_ERROR;

        if (detail == ES_DETAIL_SCREEN && used >= LISTED_LINES && (i >= FEWEST_TOPICS || is_aside)) {
            print_rest(printer, &all.items[i], all.count - i);
            return;
        }
        print_topic(printer, all.items[i], detail, used < DETAILED_LINES && !is_aside);
    }
}

static void print_root_cause(es_printer *printer, const es_root_cause *cause, const es_map *shown)
{
    const es_witness *witness = cause->witness;
    const es_definition *root = cause->function->definition;
    es_strings callers = {0};

    ES_EACH(reached, &cause->reached)
        if (*reached != cause->function && es_map_get(shown, (*reached)->definition))
            ES_PUSH(printer->arena, &callers, (*reached)->definition->id);
    es_print_location(printer, root->at);
    es_print(printer, ES_CYAN, "root cause: ");
    es_print(printer, ES_BOLD, "%s", root->id);
    if (callers.count)
        es_print(printer, ES_PLAIN, " makes %s None", es_printer_count(printer, callers.count, "caller"));
    es_print(printer, ES_PLAIN, ": %s", es_root_cause_kind(cause));
    if (!witness->is_reviewed && witness->at.file)
        es_print(printer, ES_PLAIN, " at %s%s%u",
                 witness->at.file == root->at.file ? "line" : es_printer_path(printer, witness->at.file),
                 witness->at.file == root->at.file ? " " : ":", witness->at.line);
    es_print_line(printer, ", %s: %s%s", es_root_cause_when(printer->arena, cause), witness->reason,
                  es_standard_rules_text(printer->arena, &cause->standard_rules));
    for (uint32_t i = 0; i < callers.count && i < MOST_EXAMPLES; i++)
        es_print_line(printer, "  %s", callers.items[i]);
    if (callers.count > MOST_EXAMPLES)
        es_print_line(printer, "  and %u more", callers.count - MOST_EXAMPLES);
}

void es_text_root_causes(es_printer *printer, const es_results *results)
{
    es_root_causes causes = es_root_causes_of(printer->arena, results->functions.items, results->functions.count);
    es_map shown = {0};

    ES_EACH(function, &results->functions)
        if (function->level == ES_NONE)
            es_map_add(printer->arena, &shown, function->definition);
    ES_EACH(cause, &causes)
        print_root_cause(printer, *cause, &shown);
}
