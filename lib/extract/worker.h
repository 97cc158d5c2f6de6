/* The child's side of workers.h, and what passes over the socket between it and the parent.
 *
 * A task sends its output, and a branch adds the size of that as a uint64_t, since only its trunk learns how it ended.
 * A trunk sends one byte when it is ready. It is then sent each branch, until the parent shuts down its own sending. */
#ifndef ES_EXTRACT_WORKER_H
#define ES_EXTRACT_WORKER_H

#include "extract/workers.h"

/* Exit statuses. es_realloc gives the first. */
enum { ES_WORKER_OUT_OF_MEMORY = 2, ES_WORKER_OVER_MEMORY_LIMIT = 120, ES_WORKER_ABANDONED = 121 };

/* In a new process. It ends as soon as the other end of `channel` is closed. */
_Noreturn void es_worker_run(const es_workers *workers, uint32_t task, bool is_retry, int channel);

/* In a worker: forks a process that has no terminal and no open file, and is ended after `seconds`. Unless the worker
 * `waits` for it, it yields to all other work. True in that process, which must leave by _exit. */
bool es_worker_detach(unsigned seconds, bool waits);

/* In the parent: has a trunk fork for `task`, which is to use `channel`. */
bool es_worker_send_branch(int trunk_channel, uint32_t task, int channel);

#endif
