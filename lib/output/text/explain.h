/* Why a function has its level. */
#ifndef ES_OUTPUT_TEXT_EXPLAIN_H
#define ES_OUTPUT_TEXT_EXPLAIN_H

#include "output/text/printer.h"

/* Prints the level and what it means, each step of the evidence, the usual fix, and those of `findings` that are the
 * function's own. A None has evidence and a fix for each of its defects, worst first. */
void es_explain(es_printer *printer, const es_result *function, const es_findings *findings);

#endif
