/* The forms of a report. Each appends a whole file to `out`, in which names, reasons and source text stay text. */
#ifndef ES_OUTPUT_DOCUMENT_FORMATS_H
#define ES_OUTPUT_DOCUMENT_FORMATS_H

#include "base/buffer.h"
#include "base/error.h"
#include "output/document/document.h"

typedef bool es_document_writer(const es_document *document, es_buffer *out, es_error *err);

es_document_writer es_document_html;
es_document_writer es_document_markdown;
es_document_writer es_document_csv; /* the functions */
es_document_writer es_document_csv_changes;
es_document_writer es_document_csv_compliance;
es_document_writer es_document_sqlite;

#endif
