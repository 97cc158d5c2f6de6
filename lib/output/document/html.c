/* The page in page/ with its data: one block of JSON for the overview, and one for each source file with the source
 * and evidence of its functions, which the browser parses only when one of them is opened. */
#include "output/document/embedded.h"
#include "output/document/formats.h"
#include "output/document/html_sections.h"
#include "output/document/source.h"

#include <errno.h>
#include <inttypes.h>

/* The entries of one source file. */
typedef struct span {
    es_name file;
    uint32_t first;
    uint32_t end;
} span;

typedef struct page {
    es_html_writer block;
    ES_ARRAY(span) files;
    es_map span_by_file;
} page;

static void put_entry(es_html_writer *w, const es_report_entry *entry, uint32_t file)
{
    const es_result *function = entry->function;

    es_json_open(&w->json, NULL, '{');
    es_html_text(w, "id", function->definition->id);
    es_json_number(&w->json, "file", file);
    es_json_number(&w->json, "line", function->definition->at.line);
    es_json_number(&w->json, "level", entry->standing.level);
    es_json_number(&w->json, "derived", function->level);
    es_json_number(&w->json, "callerCount", entry->callers);
    es_html_flag(w, "assumed", function->assumed);
    es_html_text(w, "status", entry->status);
    es_html_text(w, "kind", entry->kind);
    es_html_text(w, "reason", entry->defect);
    es_html_text(w, "arguments", es_result_arguments(w->document->arena, function));
    es_html_link(w, "root", entry->root == function ? NULL : entry->root);
    es_html_flag(w, "lapsed", entry->standing.review_has_lapsed);
    es_html_text(w, "queued", entry->queued);
    es_html_text(w, "reviewer", *entry->standing.reviewer ? entry->standing.reviewer : NULL);
    es_html_text(w, "note", *entry->standing.reason ? entry->standing.reason : NULL);
    es_json_open(&w->json, "callees", '[');
    ES_EACH(callee, &function->callees)
        es_html_link(w, NULL, *callee);
    es_json_close(&w->json, ']');
    es_json_close(&w->json, '}');
}

static void put_overview(page *p)
{
    es_html_writer *w = &p->block;
    const es_document *document = w->document;

    es_json_open(&w->json, NULL, '{');
    es_html_text(w, "title", document->title);
    es_html_text(w, "caveat", es_document_caveat);
    es_html_text(w, "since", document->since);
    es_html_sections(w);
    es_html_links(w, "queue", &document->queue);
    es_json_open(&w->json, "files", '[');
    ES_EACH(file, &p->files) {
        es_json_open(&w->json, NULL, '{');
        es_html_text(w, "path", file->file);
        es_json_number(&w->json, "first", file->first);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
    es_json_open(&w->json, "functions", '[');
    for (uint32_t file = 0; file < p->files.count; file++) {
        for (uint32_t i = p->files.items[file].first; i < p->files.items[file].end; i++)
            put_entry(w, &document->entries.items[i], file);
    }
    es_json_close(&w->json, ']');
    es_json_close(&w->json, '}');
}

/* The function in which a step lies; NULL when the report does not show it. */
static const es_result *holder_of(const page *p, const es_evidence *step)
{
    const span *file = step->at.file ? es_map_get(&p->span_by_file, step->at.file) : NULL;
    const es_report_entry *entries = p->block.document->entries.items;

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

static void put_details(page *p, const es_report_entry *entry, const es_strings *lines)
{
    es_html_writer *w = &p->block;
    const es_result *function = entry->function;
    const es_definition *definition = function->definition;
    es_strings source = es_source_excerpt(lines, definition);

    es_json_open(&w->json, NULL, '{');
    es_html_text(w, "source", source.count ? es_join_texts(&w->scratch, source.items, source.count, "\n") : NULL);
    es_json_number(&w->json, "firstLine", definition->first_line);
    es_html_text(w, "hash", es_arena_printf(&w->scratch, "%016" PRIx64, definition->hash));
    es_html_flag(w, "noexcept", function->is_noexcept);
    es_html_text(w, "fix", entry->fix);
    es_json_open(&w->json, "evidence", '[');
    ES_EACH_STEP(step, &function->chains) {
        bool is_elsewhere = step->depth || step->role == ES_ROLE_GROUNDS;

        es_json_open(&w->json, NULL, '{');
        es_html_text(w, "role", es_role_name(step->role));
        es_html_place(w, step->at);
        es_json_number(&w->json, "column", step->at.column);
        es_json_number(&w->json, "depth", step->depth);
        es_html_text(w, "text", step->text ? step->text : "");
        es_html_text(w, "note", step->note);
        es_html_text(w, "settle", step->settle);
        es_html_text(w, "name", is_elsewhere ? step->function : NULL);
        es_html_link(w, "function", is_elsewhere ? holder_of(p, step) : NULL);
        es_json_close(&w->json, '}');
    }
    es_json_close(&w->json, ']');
    es_json_close(&w->json, '}');
}

static void put_file(page *p, const span *file)
{
    es_html_writer *w = &p->block;
    es_strings lines = es_source_lines(&w->scratch, w->document->root, file->file);

    es_json_open(&w->json, NULL, '[');
    for (uint32_t i = file->first; i < file->end; i++)
        put_details(p, &w->document->entries.items[i], &lines);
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
static bool write_block(page *p, const span *file, es_buffer *out, es_error *err)
{
    es_html_writer *w = &p->block;
    char *text = NULL;
    size_t size;

    w->json = (es_json){.stream = open_memstream(&text, &size)};
    if (!w->json.stream)
        return es_error_set(err, "cannot build the page: %s", strerror(errno));
    if (file)
        put_file(p, file);
    else
        put_overview(p);
    bool ok = !ferror(w->json.stream);
    ok &= fclose(w->json.stream) == 0;
    if (ok)
        append_block(file ? es_arena_printf(&w->scratch, "file-%td", file - p->files.items) : "data", text, out);
    free(text);
    es_arena_free(&w->scratch);
    return ok || es_error_set(err, "cannot build the page: out of memory");
}

bool es_document_html(const es_document *document, es_buffer *out, es_error *err)
{
    page p = {.block.document = document};

    for (uint32_t i = 0; i < document->entries.count; i++) {
        es_name file = document->entries.items[i].function->definition->at.file;

        if (!p.files.count || p.files.items[p.files.count - 1].file != file)
            ES_PUSH(document->arena, &p.files, (span){.file = file, .first = i});
        p.files.items[p.files.count - 1].end = i + 1;
    }
    ES_EACH(file, &p.files)
        es_map_put(document->arena, &p.span_by_file, file->file, file);

    es_buffer_puts(out, es_page_head);
    bool ok = write_block(&p, NULL, out, err);
    ES_EACH(file, &p.files)
        ok = ok && write_block(&p, file, out, err);
    es_buffer_puts(out, es_page_tail);
    return ok;
}
