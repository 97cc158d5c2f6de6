/* GitHub-flavoured Markdown. */
#include "output/document/folders.h"
#include "output/document/formats.h"
#include "output/document/opening.h"
#include "output/document/visible.h"

typedef struct writer {
    const es_document *document;
    es_arena *arena;
    es_buffer *out;
} writer;

/* Escapes what could start markup, HTML, a formula or a link, or end a table's cell. */
static const char *plain(const writer *w, const char *raw)
{
    const char *text = es_visible(w->arena, raw, "");
    es_buffer out = {0};

    for (const char *at = text; *at; at++) {
        bool starts_link = (*at == ':' && at[1] == '/') || (*at == '.' && at > text && strchr("wW", at[-1]));

        if (starts_link || strchr("\\`*_[]<>|~&$#@", *at))
            es_buffer_putc(&out, '\\');
        es_buffer_putc(&out, *at);
    }
    return es_buffer_finish(&out, w->arena);
}

/* Renderers disagree on these characters in a code span inside a table. */
static const char *code(const writer *w, const char *raw)
{
    const char *text = es_visible(w->arena, raw, "");

    return !*text || strpbrk(text, "`|\\") ? plain(w, text) : es_arena_printf(w->arena, "`%s`", text);
}

static const char *place(const writer *w, es_location at)
{
    return code(w, at.line ? es_arena_printf(w->arena, "%s:%u", at.file, at.line) : at.file);
}

static const char *level(const writer *w, const es_report_entry *entry)
{
    return es_arena_printf(w->arena, "%s%s", es_level_name(entry->standing.level),
                           entry->function->assumed ? " (assumed)" : "");
}

/* Starts a section, and its table if `columns` names any. One without content says so. */
static void begin(const writer *w, const char *heading, uint32_t count, const char *columns)
{
    es_buffer_printf(w->out, "\n%s\n\n%s", heading, count ? "" : "None.\n");
    if (!count || !columns)
        return;
    es_buffer_printf(w->out, "| %s |\n|---|", columns);
    for (const char *bar = strchr(columns, '|'); bar; bar = strchr(bar + 1, '|'))
        es_buffer_puts(w->out, "---|");
    es_buffer_putc(w->out, '\n');
}

static void put_sentences(const writer *w, const es_strings *sentences)
{
    ES_EACH(sentence, sentences)
        es_buffer_printf(w->out, "- %s\n", plain(w, *sentence));
}

static void put_opening(const writer *w)
{
    es_opening opening = es_opening_of(w->document);

    es_buffer_printf(w->out, "\n## Verdict\n\n**%s**\n\n", plain(w, opening.headline));
    put_sentences(w, &opening.verdict);
    begin(w, "### What was checked", opening.scope.count, NULL);
    put_sentences(w, &opening.scope);
    if (opening.leads.count)
        begin(w, "### Look at these first", opening.leads.count, NULL);
    ES_EACH(lead, &opening.leads)
        es_buffer_printf(w->out, "1. %s%s%s: %s\n", code(w, lead->name), lead->name ? " at " : "", place(w, lead->at),
                         plain(w, lead->text));
}

static const char *group_name(const writer *w, const es_file_group *group, const char *noun)
{
    if (group->members.count == 1)
        return code(w, group->name);
    return es_arena_printf(w->arena, "%s (%s)", code(w, group->name), es_counted(w->arena, group->members.count, noun));
}

/* The gaps of one cause. */
static void put_gaps(const writer *w, const es_gap *gaps, const es_strings *files)
{
    es_file_groups groups = es_group_by_folder(w->arena, files);

    ES_EACH(group, &groups) {
        const char *detail = group->members.count == 1 ? gaps[group->members.items[0]].detail : NULL;
        uint32_t bodies = 0;

        ES_EACH(member, &group->members)
            bodies += gaps[*member].bodies;
        es_buffer_printf(w->out, "| %s | %s | %s%s%s |\n", group_name(w, group, "file"),
                         bodies ? es_arena_printf(w->arena, "%u", bodies) : "unknown", gaps->cause, detail ? ": " : "",
                         plain(w, detail));
    }
}

static void put_scope(const writer *w)
{
    const es_document *document = w->document;

    begin(w, "## Scope", document->facts.count, NULL);
    ES_EACH(fact, &document->facts)
        es_buffer_printf(w->out, "- **%s:** %s\n", fact->name, plain(w, fact->value));
    es_buffer_printf(w->out, "\n> %s\n", es_document_caveat);
    begin(w, "### Bodies left unclassified", document->gaps.count, "File | Bodies | Why");
    for (uint32_t first = 0, end = 0; first < document->gaps.count; first = end) {
        const es_gap *gaps = document->gaps.items;
        es_strings files = {0};

        for (; end < document->gaps.count && strcmp(gaps[end].cause, gaps[first].cause) == 0; end++)
            ES_PUSH(w->arena, &files, gaps[end].file);
        put_gaps(w, &gaps[first], &files);
    }
    begin(w, "### Rules and reviews that levels rest on", document->grounds.count, NULL);
    ES_EACH(ground, &document->grounds) {
        es_buffer_printf(w->out, "- %s\n", plain(w, (*ground)->text));
        ES_EACH(entry, &(*ground)->entries)
            es_buffer_printf(w->out, "  - %s: %s\n", level(w, *entry), code(w, (*entry)->function->definition->id));
    }
    begin(w, "### Declared invariants", document->invariants.count, NULL);
    ES_EACH(invariant, &document->invariants)
        es_buffer_printf(w->out, "- %s\n", plain(w, *invariant));
}

static void put_changes(const writer *w)
{
    const es_document *document = w->document;

    begin(w, es_arena_printf(w->arena, "## Changes since %s", plain(w, document->since)), document->changes.count,
          "Change | Function | Place | Level | What changed | Accepted | Reason");
    ES_EACH(change, &document->changes)
        es_buffer_printf(w->out, "| %s | %s | %s | %s | %s | %s | %s |\n", es_change_name(change->kind),
                         code(w, change->id), place(w, change->at), plain(w, change->message),
                         plain(w, es_join_texts(w->arena, change->details.items, change->details.count, " ")),
                         plain(w, change->acceptance), plain(w, change->reason));
}

static void put_breaches(const writer *w, const es_compliance_row *rule, const es_breaches *breaches)
{
    ES_EACH(breach, breaches) {
        es_buffer_printf(w->out, "| %s | %s | %s | %s |", plain(w, rule->id), code(w, breach->function->definition->id),
                         place(w, breach->at), plain(w, breach->message));
        if (breach->reason)
            es_buffer_printf(w->out, " %s | %s |", plain(w, breach->reason), plain(w, breach->by));
        es_buffer_putc(w->out, '\n');
    }
}

static void put_compliance(const writer *w)
{
    const es_compliance *rules = &w->document->compliance;
    uint32_t open = 0;
    uint32_t deviations = 0;

    es_buffer_printf(w->out, "\n## Compliance\n\n%s\n", es_compliance_legend);
    ES_EACH(rule, rules) {
        if (rule == rules->items || rule->standard != rule[-1].standard)
            begin(w, es_arena_printf(w->arena, "### %s", plain(w, rule->standard)), 1,
                  "Rule | Says | Decided | Open | Deviations | Assumed | Remark");
        es_buffer_printf(w->out, "| %s | %s | %s | ", plain(w, rule->id), plain(w, rule->says),
                         es_decided_words(rule->decided));
        if (rule->decided == ES_DECIDED_NOT && !rule->open.count && !rule->deviations.count)
            es_buffer_puts(w->out, "- | - | -");
        else
            es_buffer_printf(w->out, "%u | %u | %u", rule->open.count, rule->deviations.count, rule->assumed);
        es_buffer_printf(w->out, " | %s |\n", plain(w, rule->remark));
        open += rule->open.count;
        deviations += rule->deviations.count;
    }
    begin(w, "### Open findings", open, "Rule | Function | Place | Finding");
    ES_EACH(rule, rules)
        put_breaches(w, rule, &rule->open);
    begin(w, "### Deviations", deviations, "Rule | Function | Place | Finding | Reason | Accepted by");
    ES_EACH(rule, rules)
        put_breaches(w, rule, &rule->deviations);
}

static void put_levels(const writer *w)
{
    begin(w, "## Levels", ES_LEVEL_COUNT, "Level | Functions | Share | Assumed | Meaning");
    for (es_level each = ES_NOTHROW; each <= ES_NONE; each++)
        es_buffer_printf(w->out, "| %s | %u | %s | %u | %s |\n", es_level_name(each), w->document->counts[each],
                         plain(w, es_document_share(w->document, each)), w->document->assumed[each],
                         es_level_meanings[each]);
}

static void put_callers(const writer *w, const es_report_defect *defect, es_map *written)
{
    ES_EACH(caller, &defect->callers)
        if (es_map_add(w->arena, written, *caller))
            es_buffer_printf(w->out, "  - Makes %s None\n", code(w, (*caller)->function->definition->id));
}

static void put_defect(const writer *w, const es_report_defect *defect)
{
    es_map callers = {0};

    es_buffer_printf(w->out, "- **%s** in %s at %s: %s\n", defect->kind, code(w, defect->root->definition->id),
                     place(w, defect->at), plain(w, defect->reason));
    if (defect->when)
        es_buffer_printf(w->out, "  - When: %s\n", plain(w, defect->when));
    if (defect->fix)
        es_buffer_printf(w->out, "  - Fix: %s\n", plain(w, defect->fix));
    if (defect->macro)
        es_buffer_printf(w->out, "  - It is written in the macro %s\n", code(w, defect->macro));
    ES_EACH(repeat, &defect->repeats)
        es_buffer_printf(w->out, "  - The same in %s at %s\n", code(w, (*repeat)->root->definition->id),
                         place(w, (*repeat)->at));
    put_callers(w, defect, &callers);
    ES_EACH(repeat, &defect->repeats)
        put_callers(w, *repeat, &callers);
}

static void put_defects(const writer *w)
{
    begin(w, "## Defects by root cause", w->document->defects.count, NULL);
    ES_EACH(defect, &w->document->defects)
        if (!defect->is_repeat)
            put_defect(w, defect);
}

static void put_finding(const writer *w, const es_finding *finding, const char *function, const char *where,
                        const char *message)
{
    es_buffer_printf(w->out, "| %s%s | %s | %s | %s | %s |\n", es_severity_name(finding->severity),
                     finding->is_recorded ? " (recorded)" : "", finding->check, code(w, function), where,
                     plain(w, message));
}

static void put_single_finding(const writer *w, const es_finding *finding)
{
    put_finding(w, finding, finding->function ? finding->function->definition->id : finding->function_name,
                place(w, finding->at), finding->message);
}

/* Such as that a file is not built. */
static bool is_about_a_file(const es_finding *finding)
{
    return !finding->function && finding->cause && finding->at.file;
}

/* Writes `first` and the later findings with its cause, and adds them to `written`. */
static void put_alike(const writer *w, const es_finding *first, es_map *written)
{
    const es_findings *all = &w->document->findings;
    ES_ARRAY(const es_finding *) alike = {0};
    es_strings files = {0};

    ES_PUSH(w->arena, &alike, first);
    ES_PUSH(w->arena, &files, first->at.file);
    for (const es_finding *each = first + 1; each < all->items + all->count; each++) {
        if (!is_about_a_file(each) || each->severity != first->severity || strcmp(each->cause, first->cause) != 0)
            continue;
        es_map_add(w->arena, written, each);
        ES_PUSH(w->arena, &alike, each);
        ES_PUSH(w->arena, &files, each->at.file);
    }
    es_file_groups groups = es_group_by_folder(w->arena, &files);

    ES_EACH(group, &groups) {
        if (group->members.count == 1)
            put_single_finding(w, alike.items[group->members.items[0]]);
        else
            put_finding(w, first, NULL, group_name(w, group, first->function_name ? "function" : "file"), first->cause);
    }
}

static void put_findings(const writer *w)
{
    es_map written = {0};

    begin(w, "## Findings", w->document->findings.count, "Severity | Check | Function | Place | Message");
    ES_EACH(finding, &w->document->findings) {
        if (!is_about_a_file(finding))
            put_single_finding(w, finding);
        else if (!es_map_get(&written, finding))
            put_alike(w, finding, &written);
    }
}

static void put_queue(const writer *w)
{
    begin(w, "## Review queue", w->document->queue.count, "Level | Function | Place | Callers | Why");
    ES_EACH(entry, &w->document->queue) {
        const es_definition *definition = (*entry)->function->definition;

        es_buffer_printf(w->out, "| %s | %s | %s | %u | %s |\n", level(w, *entry), code(w, definition->id),
                         place(w, definition->at), (*entry)->callers, plain(w, (*entry)->queued));
    }
}

static void put_functions(const writer *w)
{
    begin(w, "## Functions", w->document->entries.count, "Level | Function | Place | Status | Reviewer | Reason");
    ES_EACH(entry, &w->document->entries) {
        const es_definition *definition = entry->function->definition;

        es_buffer_printf(w->out, "| %s | %s | %s | %s | %s | %s |\n", level(w, entry), code(w, definition->id),
                         place(w, definition->at), entry->status, plain(w, entry->standing.reviewer),
                         plain(w, entry->standing.reason));
    }
}

bool es_document_markdown(const es_document *document, es_buffer *out, es_error *err)
{
    writer w = {document, document->arena, out};

    (void)err;
    es_buffer_printf(out, "# %s\n\n%s\n", plain(&w, document->title), plain(&w, es_document_summary(document)));
    put_opening(&w);
    put_scope(&w);
    if (document->since)
        put_changes(&w);
    if (document->compliance.count)
        put_compliance(&w);
    put_levels(&w);
    put_defects(&w);
    put_findings(&w);
    put_queue(&w);
    put_functions(&w);
    return true;
}
