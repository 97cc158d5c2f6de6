/* Compares results with a baseline. `check` prints the comparison and `update` acts on it. */
#ifndef ES_BASELINE_GATE_H
#define ES_BASELINE_GATE_H

#include "baseline/baseline.h"
#include "baseline/follow.h"

typedef struct es_gate_severity {
    const char *check;
    es_severity severity;
} es_gate_severity;

typedef ES_ARRAY(es_gate_severity) es_severities;

typedef struct es_gate_options {
    uint32_t revision; /* of the analysis behind the results */
    /* Whether this run was told to look away from a file. Its rows are then nobody's ancestors, and `update` keeps
     * them. May be NULL. */
    bool (*is_out_of_sight)(void *context, es_name file);
    void *context;
    es_severities severities; /* those that the configuration sets */
    const char *variant;      /* NULL or "" for the shared rows alone */
} es_gate_options;

/* How one function stands against the record. */
typedef struct es_verdict {
    const es_result *function;
    es_lineage lineage;
    es_findings findings; /* those of the checks; `is_recorded` is set where its row accepts them */
    bool has_promise;
    es_level promised;  /* by its ancestor */
    bool is_edited;     /* it has no row of its own, or another hash */
    bool is_weaker;     /* than promised */
    bool is_new_none;   /* it is None, and its row lacks that or one of the witnesses */
    bool keeps_review;  /* its row is a review that still holds */
    bool is_reassessed; /* the record is another revision's, and neither it nor what it calls was edited */
} es_verdict;

typedef struct es_vacancy {
    const es_row *row;
    const es_verdict *heir; /* the function that takes it over; may be NULL */
    bool is_out_of_sight;
} es_vacancy;

typedef struct es_gate {
    es_arena *arena;
    const es_baseline *baseline;
    const es_results *results;
    uint32_t revision;
    es_severities severities;
    const char *variant;            /* "" when there is none */
    ES_ARRAY(es_verdict) verdicts;  /* one for each function, in their order */
    ES_ARRAY(es_vacancy) vacancies; /* the rows of this variant whose key no function has */
} es_gate;

/* The rows that a run of `variant` (may be NULL) uses: its own, and the shared ones that those do not replace. */
es_row_list es_rows_of_variant(es_arena *arena, const es_baseline *baseline, const char *variant);

/* The gate lives in `arena` and points into `baseline` and `results`. */
es_gate es_gate_compare(es_arena *arena, const es_baseline *baseline, const es_results *results,
                        const es_gate_options *options);

/* The verdict on one of the results' functions. */
const es_verdict *es_gate_verdict(const es_gate *gate, const es_result *function);

/* For each verdict, whether its function is `function` or calls it, at any depth. */
const bool *es_gate_callers(const es_gate *gate, const es_result *function);

/* The level of a review that holds. One that only confirmed the derived level rises with it. */
es_level es_verdict_reviewed_level(const es_verdict *verdict);

#endif
