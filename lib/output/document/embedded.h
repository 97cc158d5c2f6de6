/* Source files that embed.py builds into the program. */
#ifndef ES_OUTPUT_DOCUMENT_EMBEDDED_H
#define ES_OUTPUT_DOCUMENT_EMBEDDED_H

/* The page before and after its data. */
extern const char es_page_head[];
extern const char es_page_tail[];

extern const char es_report_schema[];

#endif
