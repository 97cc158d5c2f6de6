/* What has changed since an earlier baseline. */
#ifndef ES_BASELINE_CHANGES_H
#define ES_BASELINE_CHANGES_H

#include "baseline/gate.h"

/* A function has the first of these that fits. */
typedef enum es_row_change_kind {
    ES_CHANGE_REMOVED,
    ES_CHANGE_WEAKENED,
    ES_CHANGE_ADDED,
    ES_CHANGE_IMPROVED,
    ES_CHANGE_REVIEWED, /* it has another review */
    ES_CHANGE_MOVED,    /* or renamed */
    ES_CHANGE_EDITED,
    ES_CHANGE_LAPSED,   /* the same code, whose review no longer holds */
    ES_CHANGE_ROW,      /* the same code and level, with another status, reason or debt */
    ES_CHANGE_AFFECTED, /* the same code and row, with a defect or a finding that a change elsewhere gave it */
} es_row_change_kind;

typedef struct es_row_commit {
    const char *id;
    const char *author;
} es_row_commit;

typedef ES_ARRAY(es_row_commit) es_row_commits;

typedef struct es_row_change {
    es_row_change_kind kind;
    const es_result *function; /* NULL when it was removed */
    const es_row *before;      /* NULL when it was added */
    const es_row *after;       /* in today's baseline; NULL when it has none */
    bool has_new_review;
    bool is_recorded;   /* today's baseline agrees with the code */
    es_strings account; /* see change_account.h */

    /* From git, for the report. */
    es_row_commits commits;     /* that changed its row, newest first */
    bool is_committed;          /* the newest left the row as it is today */
    const char *earlier_source; /* the lines of an edited function; NULL when they were not found */
} es_row_change;

static inline bool es_change_is_edit(const es_row_change *change)
{
    return change->function && change->before && change->before->hash != change->function->definition->hash;
}

typedef ES_ARRAY(es_row_change) es_row_changes;

const char *es_change_name(es_row_change_kind kind);

/* `now` and `then` set the same results against today's baseline and the earlier one. The changes are in the order
 * of the results, with the removed rows last, and live in the arena of `now`. */
es_row_changes es_changes_between(const es_gate *then, const es_gate *now);

/* Appends a change for each function that has one of `findings` and no change yet. */
void es_changes_add_affected(const es_gate *now, const es_findings *findings, es_row_changes *changes);

/* Whether `now` has a review that holds, and `then` had none that says the same. */
bool es_change_has_new_review(const es_assessment *then, const es_assessment *now);

#endif
