/* The parent's side. It learns that a child has ended when the child's socket closes, and it enforces the time
 * limit. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "extract/workers.h"

#include "extract/worker.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { LONGEST_WAIT_MS = 1000, MOST_FAILED_BRANCHES = 2 };

typedef enum stage {
    WAITING,
    WORKING,
    SERVING, /* a trunk that only forks branches now; it does not count as a job */
    OVER,
} stage;

typedef struct task {
    stage stage;
    uint32_t trunk; /* ES_NO_TASK once it is to be done from its beginning */
    bool is_trunk;
    bool has_shortcut, is_retry;
    uint32_t waiting_branches;
    uint32_t good_branches, failed_branches; /* of those that have ended, and are no trunks */
    pid_t process;                           /* 0 for a branch, which is its trunk's child */
    int channel;
    int64_t left_ms;
    es_buffer output;
} task;

typedef struct pool {
    const es_workers *workers;
    task *tasks;
    uint32_t count;
    uint32_t first_waiting; /* none before it is */
    task **live;            /* those that are working or serving */
    struct pollfd *polled;  /* room for the same */
    unsigned live_count, working_count;
} pool;

/* ---- Starting ---- */

static void leave_trunk(pool *p, const task *branch)
{
    task *trunk = &p->tasks[branch->trunk];

    if (!--trunk->waiting_branches && trunk->stage == SERVING)
        shutdown(trunk->channel, SHUT_WR);
}

static bool fork_child(pool *p, task *t, const int ends[2])
{
    fflush(NULL); /* in case a library calls exit in the child */
    t->process = fork();
    if (t->process == 0) {
        close(ends[0]);
        for (unsigned i = 0; i < p->live_count; i++)
            close(p->live[i]->channel);
        es_worker_run(p->workers, (uint32_t)(t - p->tasks), t->is_retry, ends[1]);
    }
    return t->process > 0;
}

/* A failed branch is parsed again from the start, and branches often fail for the same reason. So a trunk with many
 * failures is given up. */
static bool is_worth_using(const task *trunk)
{
    return trunk->stage == SERVING && trunk->failed_branches < trunk->good_branches + MOST_FAILED_BRANCHES;
}

/* A branch that does not reach its trunk just ends without output. */
static bool start(pool *p, task *t)
{
    int ends[2];
    bool ok = true;

    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return false;
    if (t->trunk == ES_NO_TASK) {
        ok = fork_child(p, t, ends);
    } else {
        if (is_worth_using(&p->tasks[t->trunk]))
            es_worker_send_branch(p->tasks[t->trunk].channel, (uint32_t)(t - p->tasks), ends[1]);
        leave_trunk(p, t);
    }
    int cause = errno;
    close(ends[1]);
    if (!ok) {
        close(ends[0]);
        errno = cause;
        return false;
    }
    t->stage = WORKING;
    t->channel = ends[0];
    t->left_ms = (int64_t)p->workers->timeout_seconds * 1000;
    p->live[p->live_count++] = t;
    p->working_count++;
    return true;
}

/* False when the system refuses a process. */
static bool start_ready(pool *p)
{
    while (p->first_waiting < p->count && p->tasks[p->first_waiting].stage != WAITING)
        p->first_waiting++;
    for (task *t = p->tasks + p->first_waiting; t < p->tasks + p->count && p->working_count < p->workers->jobs; t++) {
        bool is_ready =
            t->trunk == ES_NO_TASK || p->tasks[t->trunk].stage == SERVING || p->tasks[t->trunk].stage == OVER;

        if (t->stage == WAITING && is_ready && !start(p, t))
            return false;
    }
    return true;
}

/* ---- Ending ---- */

static es_worker_outcome outcome_of(int status)
{
    if (WIFSIGNALED(status))
        return (es_worker_outcome){.ending = ES_ENDED_BY_SIGNAL, .number = WTERMSIG(status)};
    switch (WEXITSTATUS(status)) {
    case 0:
        return (es_worker_outcome){.ending = ES_ENDED_WELL};
    case ES_WORKER_OUT_OF_MEMORY:
        return (es_worker_outcome){.ending = ES_ENDED_OUT_OF_MEMORY};
    case ES_WORKER_OVER_MEMORY_LIMIT:
        return (es_worker_outcome){.ending = ES_ENDED_OVER_MEMORY_LIMIT};
    default:
        return (es_worker_outcome){.ending = ES_ENDED_WITH_STATUS, .number = WEXITSTATUS(status)};
    }
}

/* Takes off the size that a branch sends last. False when that is wrong, or there is nothing else. */
static bool unwrap_branch(es_buffer *output)
{
    uint64_t size;

    if (output->size <= sizeof size)
        return false;
    output->size -= sizeof size;
    memcpy(&size, output->bytes + output->size, sizeof size);
    return size == output->size;
}

static void start_over(pool *p, task *t)
{
    uint32_t index = (uint32_t)(t - p->tasks);

    es_buffer_free(&t->output);
    *t = (task){.trunk = ES_NO_TASK, .is_retry = t->has_shortcut};
    if (index < p->first_waiting)
        p->first_waiting = index;
}

static void reap(pool *p, unsigned at, bool is_late)
{
    task *t = p->live[at];
    int status = 0;

    if (is_late && t->process)
        kill(t->process, SIGKILL);
    close(t->channel);
    while (t->process && waitpid(t->process, &status, 0) < 0 && errno == EINTR)
        continue;
    p->live[at] = p->live[--p->live_count];
    p->working_count -= t->stage == WORKING;
    t->stage = OVER;

    if (t->is_trunk) {
        es_buffer_free(&t->output);
    } else if (!t->process && !is_late && !unwrap_branch(&t->output)) {
        p->tasks[t->trunk].failed_branches++;
        start_over(p, t);
    } else if (t->has_shortcut && !is_late && status != 0) {
        start_over(p, t);
    } else {
        es_worker_outcome outcome = is_late ? (es_worker_outcome){.ending = ES_ENDED_OUT_OF_TIME} : outcome_of(status);
        outcome.was_branch = !t->process;
        outcome.output = t->output;
        if (outcome.was_branch)
            p->tasks[t->trunk].good_branches++;
        p->workers->finish(p->workers->context, (uint32_t)(t - p->tasks), &outcome);
    }
}

/* ---- The run ---- */

/* False at the end of the socket. */
static bool receive(task *t)
{
    char block[65536];
    ssize_t got = read(t->channel, block, sizeof block);

    if (got > 0)
        es_buffer_append(&t->output, block, (size_t)got);
    return got > 0 || (got < 0 && errno == EINTR);
}

static int64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Tasks are charged only for the time spent waiting here, at most a second at once, so that suspending the run
 * causes no timeout. */
static void attend(pool *p)
{
    for (unsigned at = 0; at < p->live_count; at++)
        p->polled[at] = (struct pollfd){.fd = p->live[at]->channel, .events = POLLIN};
    int64_t before = now_ms();
    bool is_ready = poll(p->polled, p->live_count, LONGEST_WAIT_MS) > 0;
    int64_t waited = now_ms() - before;

    for (unsigned at = p->live_count; at-- > 0;) {
        task *t = p->live[at];

        t->left_ms -= waited < LONGEST_WAIT_MS ? waited : LONGEST_WAIT_MS;
        if (!is_ready || !p->polled[at].revents) {
            if (t->stage == WORKING && t->left_ms <= 0)
                reap(p, at, true);
        } else if (!receive(t)) {
            reap(p, at, false);
        } else if (t->is_trunk && t->stage == WORKING && t->output.size == 1 && !t->output.bytes[0]) {
            t->stage = SERVING;
            p->working_count--;
        }
    }
}

static pool make_pool(es_arena *arena, const es_workers *workers, const es_task *tasks, uint32_t count)
{
    pool p = {.workers = workers,
              .tasks = ES_NEW_ARRAY(arena, task, count),
              .count = count,
              .live = ES_NEW_ARRAY(arena, task *, count),
              .polled = ES_NEW_ARRAY(arena, struct pollfd, count)};

    for (uint32_t i = 0; i < count; i++) {
        p.tasks[i] =
            (task){.trunk = tasks[i].trunk, .is_trunk = tasks[i].is_trunk, .has_shortcut = tasks[i].has_shortcut};
        if (tasks[i].trunk != ES_NO_TASK)
            p.tasks[tasks[i].trunk].waiting_branches++;
    }
    return p;
}

bool es_workers_run(const es_workers *workers, const es_task *tasks, uint32_t count, es_error *err)
{
    es_arena scratch = {0};
    pool p = make_pool(&scratch, workers, tasks, count);
    /* Where SIGCHLD is inherited as ignored, a child's status would be lost. */
    struct sigaction usual = {.sa_handler = SIG_DFL};
    struct sigaction inherited;
    bool ok = true;

    sigaction(SIGCHLD, &usual, &inherited);
    for (;;) {
        bool is_refused = !start_ready(&p);

        if (!p.live_count) {
            ok = !is_refused || es_error_set(err, "cannot start a worker process: %s", strerror(errno));
            break;
        }
        if (is_refused && !p.working_count)
            reap(&p, p.live_count - 1, true); /* an idle trunk makes room */
        else
            attend(&p);
    }
    sigaction(SIGCHLD, &inherited, NULL);
    es_arena_free(&scratch);
    return ok;
}

unsigned es_workers_cores(void)
{
    cpu_set_t allowed;

    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}
