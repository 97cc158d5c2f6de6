/* What the two forms of `esaudit review` share. */
#ifndef ES_CMD_REVIEW_H
#define ES_CMD_REVIEW_H

#include "commands.h"
#include "record.h"

typedef struct es_reviewing {
    es_audit *audit;
    const char *reviewer;
    es_baseline_file file;
    es_gate gate;
    es_update callers;      /* what the last verdict did to other rows */
    const es_row *replaced; /* the review that the last verdict took the place of; may be NULL */
    bool is_overtaken;      /* the last verdict was not recorded, since it would undo another run's row */
} es_reviewing;

/* Why a verdict of `level` needs a reason; NULL when it needs none. */
const char *es_review_wants_reason(const es_assessment *assessment, es_level level);

/* Writes the verdict and renews the callers' rows. The program is analysed again, which ends the life of the earlier
 * results and verdicts. `reason` may be NULL. */
bool es_review_record(es_reviewing *session, const es_definition *definition, es_level level, const char *reason,
                      es_error *err);

/* Says what es_review_record did. */
void es_review_print(es_reviewing *session, const es_definition *definition, es_level level);

/* Asks about each function of the queue, on the terminal. */
bool es_review_walk(es_reviewing *session, es_error *err);

#endif
