/* GitHub-flavoured Markdown. */
#include "output/document/formats.h"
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

static void put_scope(const writer *w)
{
    const es_document *document = w->document;

    begin(w, "## Scope", document->facts.count, NULL);
    ES_EACH(fact, &document->facts)
        es_buffer_printf(w->out, "- **%s:** %s\n", fact->name, plain(w, fact->value));
    es_buffer_printf(w->out, "\n> %s\n", es_document_caveat);
    begin(w, "### Bodies left unclassified", document->gaps.count, "File | Bodies | Why");
    ES_EACH(gap, &document->gaps)
        es_buffer_printf(w->out, "| %s | %s | %s%s%s |\n", code(w, gap->file),
                         gap->bodies ? es_arena_printf(w->arena, "%u", gap->bodies) : "unknown", gap->cause,
                         gap->detail ? ": " : "", plain(w, gap->detail));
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
          "Change | Function | Place | Level");
    ES_EACH(change, &document->changes)
        es_buffer_printf(w->out, "| %s | %s | %s | %s |\n", change->check, code(w, change->function_name),
                         place(w, change->at), plain(w, change->message));
}

static void put_levels(const writer *w)
{
    begin(w, "## Levels", ES_LEVEL_COUNT, "Level | Functions | Share | Assumed | Meaning");
    for (es_level each = ES_NOTHROW; each <= ES_NONE; each++)
        es_buffer_printf(w->out, "| %s | %u | %s | %u | %s |\n", es_level_name(each), w->document->counts[each],
                         plain(w, es_document_share(w->document, each)), w->document->assumed[each],
                         es_level_meanings[each]);
}

static void put_defects(const writer *w)
{
    begin(w, "## Defects by root cause", w->document->defects.count, NULL);
    ES_EACH(defect, &w->document->defects) {
        es_buffer_printf(w->out, "- **%s** in %s at %s: %s\n", defect->kind, code(w, defect->root->definition->id),
                         place(w, defect->at), plain(w, defect->reason));
        if (defect->when)
            es_buffer_printf(w->out, "  - When: %s\n", plain(w, defect->when));
        if (defect->fix)
            es_buffer_printf(w->out, "  - Fix: %s\n", plain(w, defect->fix));
        ES_EACH(caller, &defect->callers)
            es_buffer_printf(w->out, "  - Makes %s None\n", code(w, (*caller)->function->definition->id));
    }
}

static void put_findings(const writer *w)
{
    begin(w, "## Findings", w->document->findings.count, "Severity | Check | Function | Place | Message");
    ES_EACH(finding, &w->document->findings)
        es_buffer_printf(w->out, "| %s%s | %s | %s | %s | %s |\n", es_severity_name(finding->severity),
                         finding->is_recorded ? " (recorded)" : "", finding->check,
                         code(w, finding->function ? finding->function->definition->id : finding->function_name),
                         place(w, finding->at), plain(w, finding->message));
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
    put_scope(&w);
    if (document->since)
        put_changes(&w);
    put_levels(&w);
    put_defects(&w);
    put_findings(&w);
    put_queue(&w);
    put_functions(&w);
    return true;
}
