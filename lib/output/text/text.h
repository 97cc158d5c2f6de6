/* Results as a compiler would print them: every message starts with `file:line:column:`. */
#ifndef ES_OUTPUT_TEXT_TEXT_H
#define ES_OUTPUT_TEXT_TEXT_H

#include "output/text/printer.h"

/* One line: the place, the level, the id and the reason of a None. */
void es_text_function(es_printer *printer, const es_result *function);

/* One step of the evidence, with its source line and, for an assumption, the rule that would settle it. */
void es_text_evidence(es_printer *printer, const es_evidence *evidence);

/* `file:line:column: severity: message [check]`, and for a defect what sets it off. */
void es_text_headline(es_printer *printer, const es_finding *finding);

/* The headline, the evidence and the fix. */
void es_text_finding(es_printer *printer, const es_finding *finding);

void es_text_severity(es_printer *printer, es_severity severity);
void es_text_problem(es_printer *printer, const es_problem *problem);
void es_text_fix(es_printer *printer, const char *fix);
void es_text_when(es_printer *printer, const struct es_root_cause *defect);

/* How many functions have each level, and how many are assumed. Then a line each for the defects and the recorded
 * debt, if there are any. */
void es_text_summary(es_printer *printer, const es_results *results);

/* "2 errors, 1 warning": the findings that are not recorded debt. "" when there are none. */
const char *es_text_tally(es_printer *printer, const es_results *results);

#endif
