/* The opening of a report: what was audited, with what, and what was left out. */
#ifndef ES_CMD_REPORT_SCOPE_H
#define ES_CMD_REPORT_SCOPE_H

#include "output/document/document.h"
#include "record.h"

/* Completes a document that es_document_fill has filled. `file` is NULL when there is no baseline. */
void es_report_add_scope(es_audit *audit, const es_gate *gate, const es_baseline_file *file, es_document *document);

#endif
