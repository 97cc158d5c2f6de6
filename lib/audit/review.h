/* Records a person's verdicts in the baseline, one function at a time. */
#ifndef ES_AUDIT_REVIEW_H
#define ES_AUDIT_REVIEW_H

#include "audit/baseline_file.h"
#include "baseline/update.h"

typedef struct es_reviewing {
    es_audit *audit;
    const char *reviewer;
    es_baseline_file file;
    es_gate gate;
    es_update callers;      /* what the last verdict did to other rows */
    const es_row *replaced; /* the review that the last verdict took the place of; may be NULL */
    bool is_overtaken;      /* the last verdict was not recorded, since it would undo another run's row */
} es_reviewing;

/* Sets `reviewer` to `given` or, when that is NULL, to git's user.name. */
bool es_review_find_reviewer(es_reviewing *reviewing, const char *given, es_error *err);

/* NULL when the definition is not among the gate's results. */
const es_assessment *es_review_assessment(const es_gate *gate, const es_definition *definition);

/* Why a verdict of `level` needs a reason; NULL when it needs none. */
const char *es_review_wants_reason(const es_assessment *assessment, es_level level);

/* Writes the verdict and renews the callers' rows. The program is analysed again, so pointers to the earlier
 * results and assessments become invalid. `reason` may be NULL. */
bool es_review_record(es_reviewing *reviewing, const es_definition *definition, es_level level, const char *reason,
                      es_error *err);

#endif
