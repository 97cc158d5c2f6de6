/* Runs each task in a process of its own, several at a time, so that a crash, a hang or a blow-up costs that task. */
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

typedef struct es_outcome {
    es_ending ending;
    int number;       /* the signal or the status */
    es_buffer output; /* whole only when it ended well */
} es_outcome;

typedef struct es_workers {
    unsigned jobs; /* at least 1 */
    unsigned timeout_seconds;
    unsigned memory_mib; /* what a task may add to the resident memory that it starts with */
    /* In the child, on a large stack. What it prints goes to stderr. */
    void (*work)(void *context, uint32_t task, es_buffer *output);
    /* In the parent, in the order that tasks end. It owns the output. */
    void (*finish)(void *context, uint32_t task, es_outcome *outcome);
    void *context;
} es_workers;

/* Starts tasks 0 to `count` - 1 in that order. Fails only when no process can be started. No child outlives the call,
 * nor, for more than a moment, the caller. */
bool es_workers_run(const es_workers *workers, uint32_t count, es_error *err);

/* How many cores this process may use. */
unsigned es_workers_cores(void);

#endif
