/* What a report says first, for a reader who does not know esaudit's terms. */
#ifndef ES_OUTPUT_DOCUMENT_OPENING_H
#define ES_OUTPUT_DOCUMENT_OPENING_H

#include "output/document/document.h"

/* Something to look at first. */
typedef struct es_lead {
    const es_result *function; /* may be NULL, or have no entry */
    const char *name;          /* of the function; may be NULL */
    es_location at;
    const char *text;
} es_lead;

typedef struct es_opening {
    es_strings scope;     /* sentences */
    const char *headline; /* the verdict in one sentence */
    bool is_clean;        /* no defect, new error or open finding under a standard */
    es_strings verdict;   /* the sentences that follow the headline */
    ES_ARRAY(es_lead) leads;
} es_opening;

/* Of a complete document, in its arena. */
es_opening es_opening_of(const es_document *document);

#endif
