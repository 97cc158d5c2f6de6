/* A list of findings as text. What has one cause is told once: the root cause first, and its callers counted. */
#ifndef ES_OUTPUT_TEXT_FINDINGS_H
#define ES_OUTPUT_TEXT_FINDINGS_H

#include "output/text/printer.h"

typedef enum es_detail {
    ES_DETAIL_SCREEN, /* the worst first, as much as fits a screen, and a count of the rest */
    ES_DETAIL_ALL,
} es_detail;

/* The findings that are not recorded debt. */
void es_text_findings(es_printer *printer, const es_findings *findings, es_detail detail);

/* The finding that es_text_findings would tell first; NULL when there is none. */
const es_finding *es_findings_lead(es_arena *arena, const es_findings *findings);

/* A line for each defect, worst first, and the first few of the callers that it makes None. */
void es_text_root_causes(es_printer *printer, const es_results *results);

#endif
