/* Source lines under a message, as compilers show them. */
#ifndef ES_OUTPUT_TEXT_SOURCE_H
#define ES_OUTPUT_TEXT_SOURCE_H

#include "output/text/printer.h"

/* Prints the line at `at` with a caret under its column, and underlines as much of `code` (may be NULL) as stands
 * there. A very long line is cut around the caret. False, with nothing printed, when the line cannot be read. */
bool es_print_source(es_printer *printer, es_location at, const char *code);

#endif
