/* The changes since a revision, as a report tells them: what changed, from what to what, and who accepted it. */
#ifndef ES_OUTPUT_DOCUMENT_CHANGES_H
#define ES_OUTPUT_DOCUMENT_CHANGES_H

#include "baseline/changes.h"
#include "output/document/diff.h"

typedef struct es_report_change {
    es_row_change_kind kind;
    const es_result *function; /* NULL when it is gone */
    es_name id;
    es_location at;
    const char *was, *now; /* the levels; NULL where it has none */
    const char *message;   /* the levels and any former name, in words */
    es_strings details;    /* sentences */
    es_diff diff;          /* zeroed unless it was edited and both versions were found */
    bool is_recorded;
    const char *reason;     /* that was given for it; may be NULL */
    const char *by;         /* its reviewer, or else who committed its row; may be NULL */
    const char *acceptance; /* all that is known of who accepted it, as sentences */
} es_report_change;

typedef ES_ARRAY(es_report_change) es_report_changes;

/* Those in `paths`, with the kinds that most need a look first. The sources are read below `root`. */
es_report_changes es_report_changes_of(es_arena *arena, const char *root, const es_gate *gate,
                                       const es_row_changes *changes, const es_strings *paths);

#endif
