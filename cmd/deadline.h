/* Work under a deadline. It runs in a child process that holds none of the caller's streams, while the parent waits and
 * passes its output on. A child that misses the deadline goes on alone, as the one background job. */
#ifndef ES_CMD_DEADLINE_H
#define ES_CMD_DEADLINE_H

#include "base/error.h"

/* The child's handle. */
typedef struct es_deadline es_deadline;

typedef struct es_timed_work {
    unsigned seconds;
    const char *lock; /* the file that the background job locks, and ends with; NULL when there is to be no job */
    const char *slow_notice; /* for es_wait_notice_start */
    /* Both run in the child. The first gives a status from 0 to 255; the second follows it in the background job. */
    int (*run)(void *context, es_deadline *deadline, es_error *err);
    void (*run_late)(void *context);
    void *context;
} es_timed_work;

typedef enum es_timing {
    ES_IN_TIME,
    ES_LATE_GOING_ON,
    ES_LATE_BEHIND_JOB, /* ended, because an earlier job is still at work */
    ES_LATE_ENDED,      /* ended, because there is no lock to take */
} es_timing;

typedef struct es_timed_outcome {
    es_timing timing;
    int status; /* when in time: what `run` gave, and `err` is what it left */
} es_timed_outcome;

/* Fails when the child cannot be started, or dies. Forks: call it while no other thread is at work. */
bool es_deadline_run(const es_timed_work *work, es_timed_outcome *out, es_error *err);

/* Stops the clock: the parent now waits however long the rest takes. Fails when the deadline has passed, and the work
 * must then write nothing but the cache. A NULL deadline is always met. */
bool es_deadline_meet(es_deadline *deadline, es_error *err);

#endif
