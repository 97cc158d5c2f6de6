/* Defects that are written once, in a macro, and found at each of its uses. */
#ifndef ES_OUTPUT_DOCUMENT_MACROS_H
#define ES_OUTPUT_DOCUMENT_MACROS_H

#include "output/document/document.h"

/* Sets `macro`, `repeats` and `is_repeat` of the document's defects, which must not move afterwards. */
void es_document_link_macro_defects(es_document *document);

#endif
