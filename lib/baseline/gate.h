/* Compares results with a baseline. `check` prints the comparison and `update` acts on it. */
#ifndef ES_BASELINE_GATE_H
#define ES_BASELINE_GATE_H

#include "base/map.h"
#include "baseline/baseline.h"
#include "baseline/follow.h"

typedef struct es_gate_severity {
    const char *check;
    es_severity severity;
} es_gate_severity;

typedef ES_ARRAY(es_gate_severity) es_severities;

/* Why a run has no function for a row. */
typedef enum es_absence {
    ES_ABSENT_FROM_SOURCE, /* or from the scope; only such a row is removed, or taken over by another function */
    ES_ABSENT_FROM_BUILD,  /* its code is there, or may be, and this build does not compile it */
    ES_ABSENT_FROM_RUN,    /* the command line left its file out, or a worker failed on it */
} es_absence;

typedef enum es_period {
    ES_SINCE_RECORD, /* since the baseline's rows were last committed */
    ES_SINCE_COMMIT, /* the change at hand */
} es_period;

/* What version control tells of a period. */
typedef struct es_edits {
    es_map files;        /* its keys are the files that are new, or have other tokens */
    bool affect_program; /* a unit reads one of them, or rules or build files have changed */
} es_edits;

typedef struct es_gate_options {
    uint32_t revision;        /* of the analysis behind the results */
    es_severities severities; /* those that the configuration sets */
    const char *variant;      /* NULL or "" for the shared rows alone */
    es_uncompiled_list uncompiled;

    /* Each may be NULL. `absence_of` is asked about a whole file with a row that has no function. `failures_of` gives
     * what es_analysis_failures does. */
    es_absence (*absence_of)(void *context, const es_row *row);
    const es_edits *(*edits_of)(void *context, es_period period); /* gives NULL when they are not known */
    es_tallies (*failures_of)(void *context, const es_result *function);
    void *context; /* must last as long as the gate */
} es_gate_options;

/* How one function stands against the record. */
typedef struct es_assessment {
    const es_result *function;
    es_lineage lineage;
    es_findings findings; /* those of the checks; `is_recorded` is set where its row accepts them */
    ES_ARRAY(const es_witness *) new_witnesses; /* those of a key of which it has more than its row */
    bool has_promise;
    es_level promised;  /* by its row */
    bool is_edited;     /* it has no row of its own, or another hash */
    bool rests_on_edit; /* it, or a row that it calls at any depth, is edited */
    bool is_weaker;     /* than promised */
    bool is_new_none;   /* it is None, and its row lacks that or a defect that is this function's doing */
    bool keeps_review;  /* its row is a review that still holds */
    bool is_unexcused;  /* it is None, and the review that overruled that has lapsed */
    bool is_reassessed; /* the record is another revision's, and nothing that the result rests on was edited */
} es_assessment;

typedef struct es_vacancy {
    const es_row *row;
    const es_assessment *heir; /* the function that takes it over; may be NULL */
    es_absence absence;
} es_vacancy;

typedef struct es_gate {
    es_arena *arena;
    const es_baseline *baseline;
    const es_results *results;
    es_gate_options options;             /* its variant is "" when there is none */
    ES_ARRAY(es_assessment) assessments; /* one for each function, in their order */
    ES_ARRAY(es_vacancy) vacancies;      /* the rows of this variant whose key no function has */
} es_gate;

/* The rows that a run of `variant` (may be NULL) uses: its own, and the shared ones that those do not replace. */
es_row_list es_rows_of_variant(es_arena *arena, const es_baseline *baseline, const char *variant);

/* The gate lives in `arena` and points into `baseline` and `results`. */
es_gate es_gate_compare(es_arena *arena, const es_baseline *baseline, const es_results *results,
                        const es_gate_options *options);

/* The assessment on one of the results' functions. */
const es_assessment *es_gate_assessment(const es_gate *gate, const es_result *function);

/* For each assessment, whether its function is `function` or calls it, at any depth. */
const bool *es_gate_callers(const es_gate *gate, const es_result *function);

/* NULL when they are not known. */
const es_edits *es_gate_edits(const es_gate *gate, es_period period);

/* The severity that the configuration gives a check, else `usual`. */
es_severity es_gate_severity_of(const es_gate *gate, const char *check, es_severity usual);

/* The `basis` for a review of `function` as `level`. */
es_tags es_gate_review_basis(const es_gate *gate, const es_result *function, es_level level);

/* The level of a review that holds. One that only confirmed the derived level rises with it. */
es_level es_assessment_reviewed_level(const es_assessment *assessment);

#endif
