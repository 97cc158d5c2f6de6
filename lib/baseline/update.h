/* Works out the next baseline from a gate. */
#ifndef ES_BASELINE_UPDATE_H
#define ES_BASELINE_UPDATE_H

#include "baseline/gate.h"

typedef struct es_update {
    es_baseline baseline; /* with everything recorded, also what is objected to */
    /* The weaker levels, new Nones, new errors and newly uncompiled files in it, sorted. Writing them needs
     * --allow-weaker. */
    es_findings objections;
    es_findings unmet;      /* the binding findings, sorted; no row records them, and nothing waives them */
    es_findings reassessed; /* the same, where only the analysis has changed; always written */
    uint32_t added;
    uint32_t changed;
    uint32_t moved; /* to another key */
    uint32_t removed;
    uint32_t listed;    /* changes to the list of uncompiled files */
    uint32_t unseen;    /* rows that were kept although the run has no function for them */
    es_row_list lapsed; /* the old rows whose reviews no longer hold */
    es_row_list lost;   /* the removed rows that had a review */
} es_update;

/* Renews the rows of the files that `paths` cover (none: all) and of the functions that have left those files.
 * `reason` (may be NULL) goes into each row that has an objection. The result lives in the gate's arena. */
es_update es_update_plan(const es_gate *gate, const es_strings *paths, const char *reason);

/* The baseline with `review` as the row of one function. Its findings that were not debt do not become so. */
es_baseline es_update_review(const es_gate *gate, const es_assessment *assessment, const es_review *review);

/* Renews the rows of those callers of `function`, at any depth, that are unedited and have nothing new against them. */
es_update es_update_callers(const es_gate *gate, const es_result *function);

#endif
