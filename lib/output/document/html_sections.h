/* The data of the overview's sections. */
#ifndef ES_OUTPUT_DOCUMENT_HTML_SECTIONS_H
#define ES_OUTPUT_DOCUMENT_HTML_SECTIONS_H

#include "output/document/html_writer.h"

/* Adds their keys to the object that is open. */
void es_html_sections(es_html_writer *w);

#endif
