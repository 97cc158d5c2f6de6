#include "output/document/opening.h"

enum { MOST_LEADS = 5, MOST_LEADS_OF_A_SORT = 3 };

#define SAY(document, sentences, ...) \
    ES_PUSH((document)->arena, sentences, es_arena_printf((document)->arena, __VA_ARGS__))

static const char *counted(const es_document *document, uint32_t count, const char *noun)
{
    return es_counted(document->arena, count, noun);
}

/* ---- Scope ---- */

static uint32_t count_files(const es_results *results)
{
    uint32_t count = 0;

    ES_EACH(function, &results->functions)
        count +=
            function == results->functions.items || function->definition->at.file != function[-1].definition->at.file;
    return count;
}

static void say_gaps(const es_document *document, es_strings *out)
{
    uint32_t files[ES_GAP_UNPARSED + 1] = {0};
    uint32_t bodies = 0;
    uint32_t lines = 0;
    uint32_t before = out->count;

    ES_EACH(gap, &document->gaps) {
        files[gap->kind]++;
        bodies += gap->kind == ES_GAP_UNSELECTED ? gap->bodies : 0;
        lines += gap->lines;
    }
    if (bodies)
        SAY(document, out, "Left out by the settings: %s in %s, of the %u that the compiler saw.",
            counted(document, bodies, "function"), counted(document, files[ES_GAP_UNSELECTED], "file"),
            bodies + document->results->functions.count);
    if (files[ES_GAP_UNBUILT])
        SAY(document, out, "Left out because the build does not compile them: %s with %s.",
            counted(document, files[ES_GAP_UNBUILT], "file"), counted(document, lines, "line"));
    if (files[ES_GAP_UNPARSED])
        SAY(document, out, "Functions may be missing from %s with compiler errors.",
            counted(document, files[ES_GAP_UNPARSED], "file"));
    if (out->count == before)
        SAY(document, out, "No file is known to be left out.");
    if (files[ES_GAP_FOREIGN])
        SAY(document, out, "Code in %s outside the project was followed where it is called.",
            counted(document, files[ES_GAP_FOREIGN], "file"));
}

static void say_scope(const es_document *document, es_strings *out)
{
    uint32_t all = document->results->functions.count;

    SAY(document, out, "esaudit checked what an exception leaves behind in %s in %s.",
        counted(document, all, "function"), counted(document, count_files(document->results), "file"));
    if (document->since)
        SAY(document, out, "This report shows only the %u that changed since %s.", document->entries.count,
            document->since);
    else if (document->entries.count < all)
        SAY(document, out, "This report shows only the %u in the paths that were asked for.", document->entries.count);
    say_gaps(document, out);
}

/* ---- Verdict ---- */

/* The defects and the files that are not built have sentences of their own. */
static bool is_new_error(const es_finding *finding)
{
    return finding->severity == ES_ERROR && !finding->is_recorded && finding->kind != ES_FINDING_UNSAFE &&
           finding->kind != ES_FINDING_UNCOMPILED;
}

static void say_defects(const es_document *document, es_opening *out)
{
    const char *where = document->since ? " in the changed code or what it calls" : "";
    uint32_t rare = 0;
    uint32_t repeats = 0;

    if (!document->defects.count) {
        bool is_excused = false;

        ES_EACH(entry, &document->entries)
            is_excused |= entry->function->level == ES_NONE;
        out->headline = es_arena_printf(document->arena, "No defect found%s%s.", where,
                                        is_excused ? ", other than what a reviewer has accepted"
                                                   : ": no exception is known to leak a resource or break data");
        return;
    }
    ES_EACH(defect, &document->defects) {
        rare += defect->cause && defect->cause->witness->is_out_of_memory;
        repeats += defect->is_repeat;
    }
    out->is_clean = false;
    out->headline = es_arena_printf(document->arena, "%s found%s, where an exception leaks a resource or breaks data.",
                                    counted(document, document->defects.count, "defect"), where);
    SAY(document, &out->verdict, "%u can happen on an ordinary error, and %u only when memory runs out.",
        document->defects.count - rare, rare);
    SAY(document, &out->verdict, "With their callers, that makes %u of %s unsafe.", document->counts[ES_NONE],
        counted(document, document->entries.count, "function"));
    if (repeats)
        SAY(document, &out->verdict, "Some are in macros that are used repeatedly, which leaves %s to repair.",
            counted(document, document->defects.count - repeats, "place"));
}

static void say_changes(const es_document *document, es_strings *out)
{
    uint32_t weakened = 0;
    uint32_t reviewed = 0;
    uint32_t unaccepted = 0;

    ES_EACH(change, &document->changes) {
        weakened += change->kind == ES_CHANGE_WEAKENED;
        reviewed += change->kind == ES_CHANGE_REVIEWED;
        unaccepted += !change->is_recorded;
    }
    SAY(document, out, "%s since %s: %u for the worse, %u by a person's review, %u not yet accepted.",
        counted(document, document->changes.count, "change"), document->since, weakened, reviewed, unaccepted);
}

static void say_standards(const es_document *document, es_opening *out)
{
    const es_compliance_row *rows = document->compliance.items;

    for (uint32_t first = 0, end = 0; first < document->compliance.count; first = end) {
        uint32_t broken = 0;
        uint32_t unchecked = 0;
        uint32_t deviations = 0;

        for (; end < document->compliance.count && rows[end].standard == rows[first].standard; end++) {
            broken += rows[end].open.count > 0;
            unchecked += rows[end].decided == ES_DECIDED_NOT;
            deviations += rows[end].deviations.count;
        }
        out->is_clean &= !broken;
        SAY(document, &out->verdict, "%s: open findings under %u of its %s on exceptions, %s; %u not checked.",
            rows[first].standard, broken, counted(document, end - first, "rule"),
            counted(document, deviations, "accepted deviation"), unchecked);
    }
}

static void say_doubts(const es_document *document, es_opening *out)
{
    uint32_t errors = 0;
    uint32_t assumed = 0;
    uint32_t overruled = 0;
    uint32_t lapsed = 0;

    ES_EACH(finding, &document->findings)
        errors += is_new_error(finding);
    ES_EACH(entry, &document->entries) {
        assumed += entry->function->assumed;
        overruled += entry->standing.level < entry->function->level;
        lapsed += entry->standing.review_has_lapsed;
    }
    out->is_clean &= !errors;
    if (errors)
        SAY(document, &out->verdict, "The checks report %s that nobody has accepted.",
            counted(document, errors, "other error"));
    if (overruled)
        SAY(document, &out->verdict, "A person has judged %s safer than esaudit did.",
            counted(document, overruled, "function"));
    if (lapsed)
        SAY(document, &out->verdict, "The code has changed under %s.", counted(document, lapsed, "review"));
    if (assumed)
        SAY(document, &out->verdict, "For %s, the result rests on something that esaudit could not see.",
            counted(document, assumed, "function"));
}

/* ---- What to look at first ---- */

/* Adds no more than up to `limit`, and each function once. */
static void add_lead(const es_document *document, es_opening *out, uint32_t limit, es_lead lead)
{
    ES_EACH(other, &out->leads)
        if (lead.function && other->function == lead.function)
            return;
    lead.name = lead.function ? lead.function->definition->name : lead.name;
    if (out->leads.count < limit && out->leads.count < MOST_LEADS)
        ES_PUSH(document->arena, &out->leads, lead);
}

static void lead_to_changes(const es_document *document, es_opening *out)
{
    ES_EACH(change, &document->changes) {
        bool is_worse = change->kind == ES_CHANGE_WEAKENED;

        if (is_worse || change->kind == ES_CHANGE_REVIEWED)
            add_lead(document, out, MOST_LEADS_OF_A_SORT,
                     (es_lead){change->function, NULL, change->at,
                               es_arena_printf(document->arena, "%s: %s. %s",
                                               is_worse ? "It has become less safe" : "A person has judged it",
                                               change->message, change->acceptance)});
    }
}

static void lead_to_defects(const es_document *document, es_opening *out, uint32_t limit)
{
    ES_EACH(defect, &document->defects)
        if (!defect->is_repeat)
            add_lead(document, out, limit,
                     (es_lead){defect->root, NULL, defect->at,
                               es_arena_printf(document->arena, "%s, %s.",
                                               defect->cause && defect->cause->witness->is_out_of_memory
                                                   ? "If memory runs out"
                                                   : "On an ordinary error",
                                               defect->reason)});
}

static void add_leads(const es_document *document, es_opening *out)
{
    lead_to_changes(document, out);
    lead_to_defects(document, out, out->leads.count + MOST_LEADS_OF_A_SORT);
    ES_EACH(entry, &document->queue)
        if ((*entry)->standing.review_has_lapsed)
            add_lead(document, out, MOST_LEADS,
                     (es_lead){(*entry)->function, NULL, (*entry)->function->definition->at,
                               "Its review no longer holds, so a person must look at it again."});
    ES_EACH(finding, &document->findings)
        if (is_new_error(finding))
            add_lead(document, out, MOST_LEADS,
                     (es_lead){finding->function, finding->function_name, finding->at, finding->message});
    ES_EACH(rule, &document->compliance) {
        const es_breach *breach = rule->open.items;

        if (rule->open.count)
            add_lead(document, out, MOST_LEADS,
                     (es_lead){breach->function, NULL, breach->at,
                               es_arena_printf(document->arena, "It breaks %s: %s.", rule->id, breach->message)});
    }
    lead_to_defects(document, out, MOST_LEADS);
}

es_opening es_opening_of(const es_document *document)
{
    es_opening opening = {.is_clean = true};

    say_scope(document, &opening.scope);
    say_defects(document, &opening);
    if (document->since)
        say_changes(document, &opening.verdict);
    say_standards(document, &opening);
    say_doubts(document, &opening);
    add_leads(document, &opening);
    return opening;
}
