/* A defect makes its callers None too. Text output tells of it once, and lists the callers there. */
#ifndef ES_REPORT_CHAINS_H
#define ES_REPORT_CHAINS_H

#include "report/printer.h"

/* A line for each root cause that has callers among the results, and one for each of those. */
void es_text_root_causes(es_printer *printer, const es_results *results);

/* Every finding that is not recorded debt. Callers that fell to None are listed under their root cause's finding. */
void es_text_findings(es_printer *printer, const es_results *results);

#endif
