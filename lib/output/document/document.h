/* The auditor's report as data. Each format in formats.h writes it out. */
#ifndef ES_OUTPUT_DOCUMENT_DOCUMENT_H
#define ES_OUTPUT_DOCUMENT_DOCUMENT_H

#include "base/map.h"
#include "baseline/review.h"
#include "output/document/changes.h"
#include "output/document/compliance.h"
#include "results/causes.h"

enum { ES_LEVEL_COUNT = ES_NONE + 1 };

/* A function that the report shows. */
typedef struct es_report_entry {
    const es_result *function;
    es_standing standing;
    const char *status;    /* of its row, or "unrecorded" */
    uint32_t callers;      /* in the whole audit */
    uint32_t queue_place;  /* from 1; 0 when it is not in the review queue */
    const char *queued;    /* why it is there; else NULL */
    const char *change;    /* the kind, with --since; else NULL */
    const es_result *root; /* of a None: itself if it has a defect of its own, or else where its worst one is */
    /* Of a derived None; else NULL. A defect of its own goes before a callee's. */
    const char *kind, *defect, *fix;
} es_report_entry;

typedef ES_ARRAY(const es_report_entry *) es_report_entries;

typedef struct es_report_defect {
    const es_root_cause *cause; /* NULL for a reviewed None that makes no caller None */
    const es_result *root;      /* may have no entry */
    const char *kind;
    const char *reason;
    es_location at;
    const char *when; /* NULL without a cause */
    const char *fix;  /* likewise */
    es_report_entries callers;
    es_name macro;                                     /* in whose body it lies; may be NULL */
    ES_ARRAY(const struct es_report_defect *) repeats; /* the same at other uses of the macro */
    bool is_repeat;                                    /* it is among an earlier defect's `repeats` */
} es_report_defect;

typedef enum es_gap_kind { ES_GAP_UNSELECTED, ES_GAP_FOREIGN, ES_GAP_UNBUILT, ES_GAP_UNPARSED } es_gap_kind;

/* Bodies without a level. */
typedef struct es_gap {
    es_gap_kind kind;
    const char *file;
    const char *cause;
    uint32_t bodies;    /* 0 when they could not be counted */
    uint32_t lines;     /* of a file that is not built; else 0 */
    const char *detail; /* may be NULL */
} es_gap;

/* A rule or a review, with the functions whose evidence cites it. */
typedef struct es_ground {
    const char *text;
    es_report_entries entries;
} es_ground;

typedef struct es_document {
    es_arena *arena;
    const char *root; /* where the sources are read from */
    const char *title;
    const char *since; /* as it was typed; may be NULL */
    const es_results *results;

    ES_ARRAY(es_report_entry) entries; /* in the order of the results */
    es_map entry_by_function;
    uint32_t counts[ES_LEVEL_COUNT];
    uint32_t assumed[ES_LEVEL_COUNT];
    ES_ARRAY(es_report_defect) defects; /* worst first */
    es_report_entries queue;
    es_findings findings; /* worst first */
    es_report_changes changes;
    es_compliance compliance; /* empty without `standards` */

    /* The scope; see scope.h. */
    es_scope_facts facts;
    ES_ARRAY(es_gap) gaps;
    ES_ARRAY(es_ground *) grounds;
    es_strings invariants;
} es_document;

/* What narrows a report. */
typedef struct es_document_view {
    const es_strings *paths;
    const es_row_changes *changes;     /* NULL without --since */
    const es_findings *since_findings; /* likewise */
} es_document_view;

/* Fills all but the scope, in a document that has its `arena` and `root`. It then points into the gate. */
void es_document_fill(es_document *document, const es_gate *gate, const es_document_view *view);

/* NULL for NULL, or a function that is not shown. */
const es_report_entry *es_document_entry(const es_document *document, const es_result *function);

static inline uint32_t es_document_index(const es_document *document, const es_report_entry *entry)
{
    return (uint32_t)(entry - document->entries.items);
}

/* The words that all formats share. */
extern const char *const es_level_meanings[ES_LEVEL_COUNT];
extern const char es_document_caveat[];
extern const char es_compliance_legend[];
const char *es_document_summary(const es_document *document);
const char *es_document_share(const es_document *document, es_level level);

#endif
