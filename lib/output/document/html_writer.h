/* Writes the values in the page's JSON. What is missing or false is left out. */
#ifndef ES_OUTPUT_DOCUMENT_HTML_WRITER_H
#define ES_OUTPUT_DOCUMENT_HTML_WRITER_H

#include "output/document/document.h"
#include "output/json/json.h"

typedef struct es_html_writer {
    const es_document *document;
    es_arena scratch; /* of one block */
    es_json json;
} es_html_writer;

void es_html_text(es_html_writer *w, const char *key, const char *text);
void es_html_texts(es_html_writer *w, const char *key, const es_strings *texts);
void es_html_flag(es_html_writer *w, const char *key, bool value);

/* A function, as the index of its entry. */
void es_html_link(es_html_writer *w, const char *key, const es_result *function);
void es_html_links(es_html_writer *w, const char *key, const es_report_entries *entries);

/* The keys `file` and `line`. */
void es_html_place(es_html_writer *w, es_location at);

#endif
