/* The page in page/ with its data: one block of JSON for the overview, and one for each source file with the source
 * and evidence of its functions, which the browser parses only when one of them is opened. */
#include "base/file.h"
#include "base/lines.h"
#include "output/document/embedded.h"
#include "output/document/formats.h"
#include "output/document/visible.h"
#include "output/json/json.h"

#include <errno.h>
#include <inttypes.h>

/* The entries of one source file. */
typedef struct span {
    es_name file;
    uint32_t first;
    uint32_t end;
} span;

typedef struct writer {
    const es_document *document;
    es_arena scratch; /* of one block */
    es_json json;
    ES_ARRAY(span) files;
    es_map span_by_file;
} writer;

/* What is missing or false is left out. */
static void put_text(writer *w, const char *key, const char *text)
{
    if (text)
        es_json_text(&w->json, key, es_visible(&w->scratch, text, "\t\n"));
}

static void put_flag(writer *w, const char *key, bool value)
{
    if (value)
        es_json_bool(&w->json, key, true);
}

static void put_link(writer *w, const char *key, const es_result *function)
{
    const es_report_entry *entry = es_document_entry(w->document, function);

    if (entry)
        es_json_number(&w->json, key, es_document_index(w->document, entry));
}

static void put_links(writer *w, const char *key, const es_report_entries *entries)
{
    es_json_open(&w->json, key, '[');
    ES_EACH(entry, entries)
        put_link(w, NULL, (*entry)->function);
    es_json_close(&w->json, ']');
}

static void put_place(writer *w, es_location at)
{
    put_text(w, "file", at.file);
    es_json_number(&w->json, "line", at.line);
}

static void put_scope(writer *w)
{
    es_json *json = &w->json;

    es_json_open(json, "facts", '[');
    ES_EACH(fact, &w->document->facts) {
        es_json_open(json, NULL, '[');
        put_text(w, NULL, fact->name);
        put_text(w, NULL, fact->value);
        es_json_close(json, ']');
    }
    es_json_close(json, ']');
    es_json_open(json, "gaps", '[');
    ES_EACH(gap, &w->document->gaps) {
        es_json_open(json, NULL, '{');
        put_text(w, "file", gap->file);
        put_text(w, "cause", gap->cause);
        put_text(w, "detail", gap->detail);
        es_json_number(json, "bodies", gap->bodies);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
    es_json_open(json, "grounds", '[');
    ES_EACH(ground, &w->document->grounds) {
        es_json_open(json, NULL, '{');
        put_text(w, "text", (*ground)->text);
        put_links(w, "functions", &(*ground)->entries);
        es_json_close(json, '}');
    }
    es_json_close(json, ']');
    es_json_open(json, "invariants", '[');
    ES_EACH(invariant, &w->document->invariants)
        put_text(w, NULL, *invariant);
    es_json_close(json, ']');
}

static void put_levels(writer *w)
{
    es_json_open(&w->json, "levels", '[');
    for (es_level level = ES_NOTHROW; level <= ES_NONE; level++) {
        es_json_open(&w->json, NULL, '{');
        put_text(w, "name", es_level_name(level));
        put_text(w, "meaning", es_level_meanings[level]);
        put_text(w, "share", es_document_share(w->document, level));
        es_json_number(&w->json, "count", w->document->counts[level]);
        es_json_number(&w->json, "assumed", w->document->assumed[level]);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_defects(writer *w)
{
    es_json_open(&w->json, "defects", '[');
    ES_EACH(defect, &w->document->defects) {
        const es_result *root = defect->root;

        es_json_open(&w->json, NULL, '{');
        put_link(w, "function", root);
        put_text(w, "name", root->definition->id);
        put_place(w, defect->at);
        put_text(w, "kind", defect->kind);
        put_text(w, "reason", defect->reason);
        put_text(w, "when", defect->when);
        put_text(w, "fix", defect->fix);
        put_links(w, "callers", &defect->callers);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_findings(writer *w, const char *key, const es_findings *findings)
{
    es_json_open(&w->json, key, '[');
    ES_EACH(finding, findings) {
        es_json_open(&w->json, NULL, '{');
        put_text(w, "severity", es_severity_name(finding->severity));
        put_flag(w, "recorded", finding->is_recorded);
        put_text(w, "check", finding->check);
        put_link(w, "function", finding->function);
        put_text(w, "name", finding->function_name);
        put_place(w, finding->at);
        put_text(w, "message", finding->message);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
}

static void put_entry(writer *w, const es_report_entry *entry, uint32_t file)
{
    const es_result *function = entry->function;

    es_json_open(&w->json, NULL, '{');
    put_text(w, "id", function->definition->id);
    es_json_number(&w->json, "file", file);
    es_json_number(&w->json, "line", function->definition->at.line);
    es_json_number(&w->json, "level", entry->standing.level);
    es_json_number(&w->json, "derived", function->level);
    es_json_number(&w->json, "callerCount", entry->callers);
    put_flag(w, "assumed", function->assumed);
    put_text(w, "status", entry->status);
    put_text(w, "kind", es_defect_name(function->kind));
    put_text(w, "reason", function->reason);
    put_text(w, "arguments", es_result_arguments(w->document->arena, function));
    put_link(w, "root", entry->root == function ? NULL : entry->root);
    put_text(w, "queued", entry->queued);
    put_text(w, "reviewer", *entry->standing.reviewer ? entry->standing.reviewer : NULL);
    put_text(w, "note", *entry->standing.reason ? entry->standing.reason : NULL);
    es_json_open(&w->json, "callees", '[');
    ES_EACH(callee, &function->callees)
        put_link(w, NULL, *callee);
    es_json_close(&w->json, ']');
    es_json_close(&w->json, '}');
}

static void put_overview(writer *w)
{
    const es_document *document = w->document;

    es_json_open(&w->json, NULL, '{');
    put_text(w, "title", document->title);
    put_text(w, "summary", es_document_summary(document));
    put_text(w, "caveat", es_document_caveat);
    put_text(w, "since", document->since);
    put_scope(w);
    put_levels(w);
    put_defects(w);
    put_findings(w, "findings", &document->findings);
    put_findings(w, "changes", &document->changes);
    put_links(w, "queue", &document->queue);
    es_json_open(&w->json, "files", '[');
    ES_EACH(file, &w->files) {
        es_json_open(&w->json, NULL, '{');
        put_text(w, "path", file->file);
        es_json_number(&w->json, "first", file->first);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
    es_json_open(&w->json, "functions", '[');
    for (uint32_t file = 0; file < w->files.count; file++) {
        for (uint32_t i = w->files.items[file].first; i < w->files.items[file].end; i++)
            put_entry(w, &document->entries.items[i], file);
    }
    es_json_close(&w->json, ']');
    es_json_close(&w->json, '}');
}

/* The function in which a step lies; NULL when the report does not show it. */
static const es_result *holder_of(const writer *w, const es_evidence *step)
{
    const span *file = step->at.file ? es_map_get(&w->span_by_file, step->at.file) : NULL;
    const es_report_entry *entries = w->document->entries.items;

    if (!file || !step->function)
        return NULL;
    uint32_t low = file->first;
    for (uint32_t high = file->end; low < high;) {
        uint32_t middle = low + (high - low) / 2;

        if (entries[middle].function->definition->at.line <= step->at.line)
            low = middle + 1;
        else
            high = middle;
    }
    while (low-- > file->first) {
        const es_definition *definition = entries[low].function->definition;

        if (strcmp(definition->name, step->function) == 0)
            return step->at.line <= definition->end_line ? entries[low].function : NULL;
    }
    return NULL;
}

/* A file that cannot be read has no lines. */
static es_strings read_lines(es_arena *arena, const char *path)
{
    es_error ignored;
    char *text;
    size_t size;

    if (!es_file_read(arena, path, &text, &size, &ignored))
        return (es_strings){0};
    for (size_t i = 0; i < size; i++)
        if (!text[i])
            text[i] = ' '; /* as the compiler reads it */
    return es_lines_split(arena, text, size);
}

/* Lines `first` to `last`, counted from 1 and joined by LF. NULL when the file has no such lines. */
static const char *excerpt(es_arena *arena, const es_strings *lines, uint32_t first, uint32_t last)
{
    if (!first || first > last || last > lines->count)
        return NULL;
    return es_join_texts(arena, lines->items + first - 1, last - first + 1, "\n");
}

static void put_details(writer *w, const es_result *function, const es_strings *lines)
{
    const es_definition *definition = function->definition;

    es_json_open(&w->json, NULL, '{');
    put_text(w, "source", excerpt(&w->scratch, lines, definition->first_line, definition->end_line));
    es_json_number(&w->json, "firstLine", definition->first_line);
    put_text(w, "hash", es_arena_printf(&w->scratch, "%016" PRIx64, definition->hash));
    put_flag(w, "noexcept", function->is_noexcept);
    put_text(w, "fix", function->fix);
    es_json_open(&w->json, "evidence", '[');
    ES_EACH_STEP(step, &function->chains) {
        bool is_elsewhere = step->depth || step->role == ES_ROLE_GROUNDS;

        es_json_open(&w->json, NULL, '{');
        put_text(w, "role", es_role_name(step->role));
        put_place(w, step->at);
        es_json_number(&w->json, "column", step->at.column);
        es_json_number(&w->json, "depth", step->depth);
        put_text(w, "text", step->text ? step->text : "");
        put_text(w, "note", step->note);
        put_text(w, "settle", step->settle);
        put_text(w, "name", is_elsewhere ? step->function : NULL);
        put_link(w, "function", is_elsewhere ? holder_of(w, step) : NULL);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
    es_json_close(&w->json, '}');
}

static void put_file(writer *w, const span *file)
{
    es_strings lines = read_lines(&w->scratch, es_path_join(&w->scratch, w->document->root, file->file));

    es_json_open(&w->json, NULL, '[');
    for (uint32_t i = file->first; i < file->end; i++)
        put_details(w, w->document->entries.items[i].function, &lines);
    es_json_close(&w->json, ']');
}

/* JSON has `<` only inside strings. Without any, nothing in the data can end its element or start a comment. */
static void append_block(const char *id, const char *json, es_buffer *out)
{
    es_buffer_printf(out, "<script type=\"application/json\" id=\"%s\">", id);
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        es_buffer_append(out, json, (size_t)(bracket - json));
        es_buffer_puts(out, "\\u003c");
    }
    es_buffer_puts(out, json);
    es_buffer_puts(out, "</script>\n");
}

/* For NULL, the overview. */
static bool write_block(writer *w, const span *file, es_buffer *out, es_error *err)
{
    char *text = NULL;
    size_t size;

    w->json = (es_json){.stream = open_memstream(&text, &size)};
    if (!w->json.stream)
        return es_error_set(err, "cannot build the page: %s", strerror(errno));
    if (file)
        put_file(w, file);
    else
        put_overview(w);
    bool ok = !ferror(w->json.stream);
    ok &= fclose(w->json.stream) == 0;
    if (ok)
        append_block(file ? es_arena_printf(&w->scratch, "file-%td", file - w->files.items) : "data", text, out);
    free(text);
    es_arena_free(&w->scratch);
    return ok || es_error_set(err, "cannot build the page: out of memory");
}

bool es_document_html(const es_document *document, es_buffer *out, es_error *err)
{
    writer w = {.document = document};

    for (uint32_t i = 0; i < document->entries.count; i++) {
        es_name file = document->entries.items[i].function->definition->at.file;

        if (!w.files.count || w.files.items[w.files.count - 1].file != file)
            ES_PUSH(document->arena, &w.files, (span){.file = file, .first = i});
        w.files.items[w.files.count - 1].end = i + 1;
    }
    ES_EACH(file, &w.files)
        es_map_put(document->arena, &w.span_by_file, file->file, file);

    es_buffer_puts(out, es_page_head);
    bool ok = write_block(&w, NULL, out, err);
    ES_EACH(file, &w.files)
        ok = ok && write_block(&w, file, out, err);
    es_buffer_puts(out, es_page_tail);
    return ok;
}
