/* Runs each task in a process of its own, several at a time, so that a crash, a hang or a blow-up costs that task.
 * Tasks can share their first part: a trunk does it, and each of its branches goes on in a fork of that process. */
#ifndef ES_EXTRACT_WORKERS_H
#define ES_EXTRACT_WORKERS_H

#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>

typedef enum es_ending {
    ES_ENDED_WELL,
    ES_ENDED_BY_SIGNAL,
    ES_ENDED_WITH_STATUS,
    ES_ENDED_OUT_OF_TIME,
    ES_ENDED_OVER_MEMORY_LIMIT,
    ES_ENDED_OUT_OF_MEMORY, /* the system refused it more */
} es_ending;

typedef struct es_worker_outcome {
    es_ending ending;
    int number; /* the signal or the status */
    bool was_branch;
    es_buffer output; /* whole only when it ended well */
} es_worker_outcome;

#define ES_NO_TASK UINT32_MAX

typedef struct es_task {
    uint32_t trunk; /* an earlier task that this one branches from, or ES_NO_TASK */
    bool is_trunk;
    bool has_shortcut; /* if it ends badly, other than by running out of time, it is run once more */
} es_task;

/* The process that runs a task. */
typedef struct es_worker es_worker;

typedef struct es_workers {
    unsigned jobs; /* at least 1 */
    unsigned timeout_seconds;
    unsigned memory_mib; /* what a task and its trunks may add to the resident memory that they start with */
    /* In the child, on a large stack, to do a task from its beginning. What it prints goes to stderr. */
    void (*work)(void *context, es_worker *worker, uint32_t task, es_buffer *output);
    /* In the parent, in the order that tasks end, and not for trunks. It owns the output. */
    void (*finish)(void *context, uint32_t task, es_worker_outcome *outcome);
    void *context;
} es_workers;

/* Starts the tasks in order, each once its trunk is ready. A branch that fails or gives no output, or whose trunk
 * fails, is run again from its beginning; so are the remaining branches, when most of a trunk's have failed. Fails only
 * when no process can be started. No child outlives the call, nor, for more than a moment, the caller. */
bool es_workers_run(const es_workers *workers, const es_task *tasks, uint32_t count, es_error *err);

/* In a trunk, when its part is done. Returns only in the branches, each time with the task to go on with. */
uint32_t es_worker_branch(es_worker *self);

/* Whether the task has a shortcut, and has failed once. */
bool es_worker_is_retry(const es_worker *self);

/* How many cores this process may use. */
unsigned es_workers_cores(void);

#endif
