#include "output/document/html_writer.h"

#include "output/document/visible.h"

void es_html_text(es_html_writer *w, const char *key, const char *text)
{
    if (text)
        es_json_text(&w->json, key, es_visible(&w->scratch, text, "\t\n"));
}

void es_html_texts(es_html_writer *w, const char *key, const es_strings *texts)
{
    es_json_open(&w->json, key, '[');
    ES_EACH(text, texts)
        es_html_text(w, NULL, *text);
    es_json_close(&w->json, ']');
}

void es_html_flag(es_html_writer *w, const char *key, bool value)
{
    if (value)
        es_json_bool(&w->json, key, true);
}

void es_html_link(es_html_writer *w, const char *key, const es_result *function)
{
    const es_report_entry *entry = es_document_entry(w->document, function);

    if (entry)
        es_json_number(&w->json, key, es_document_index(w->document, entry));
}

void es_html_links(es_html_writer *w, const char *key, const es_report_entries *entries)
{
    es_json_open(&w->json, key, '[');
    ES_EACH(entry, entries)
        es_html_link(w, NULL, (*entry)->function);
    es_json_close(&w->json, ']');
}

void es_html_place(es_html_writer *w, es_location at)
{
    es_html_text(w, "file", at.file);
    es_json_number(&w->json, "line", at.line);
}
