/* A child sends its output down a pipe, and the end of the pipe tells the parent that it is over. The parent keeps the
 * time. The child watches its own memory, since a cap on address space would also count stacks that are never used. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#include "extract/workers.h"

#include "base/stack.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { WATCH_MS = 50, LONGEST_WAIT_MS = 1000 };

/* A child's exit statuses. es_realloc gives the first. */
enum { OUT_OF_MEMORY = 2, OVER_MEMORY_LIMIT = 120, ABANDONED = 121 };

/* ---- The child ---- */

typedef struct child {
    const es_workers *workers;
    uint32_t task;
    pid_t parent;
    long most_kib;
    es_buffer output;
} child;

static long peak_kib(void)
{
    struct rusage usage = {0};

    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void *watch(void *context)
{
    const child *self = context;

    while (getppid() == self->parent) {
        if (peak_kib() > self->most_kib)
            _exit(OVER_MEMORY_LIMIT);
        poll(NULL, 0, WATCH_MS);
    }
    _exit(ABANDONED);
}

static void work(void *context)
{
    child *self = context;

    self->workers->work(self->workers->context, self->task, &self->output);
}

/* Left alone, glibc grows a thread's heap by one system call for each few pages, and maps each large block afresh. */
static void grow_heap_in_strides(void)
{
#ifdef __GLIBC__
    mallopt(M_TOP_PAD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

/* Leaves by _exit: the parent's buffers and its open database are not the child's to flush. */
static _Noreturn void be_child(child *self, int pipe_end)
{
    pthread_t watcher;

    dup2(STDERR_FILENO, STDOUT_FILENO);
    grow_heap_in_strides();
    self->most_kib = peak_kib() + (long)self->workers->memory_mib * 1024;
    if (pthread_create(&watcher, NULL, watch, self) != 0)
        _exit(OUT_OF_MEMORY);
    es_run_on_large_stack(work, self);
    for (size_t sent = 0; sent < self->output.size;) {
        ssize_t written = write(pipe_end, self->output.bytes + sent, self->output.size - sent);

        if (written < 0 && errno != EINTR)
            _exit(ABANDONED);
        sent += written > 0 ? (size_t)written : 0;
    }
    _exit(0);
}

/* ---- The parent ---- */

typedef struct running {
    pid_t process;
    uint32_t task;
    int64_t left_ms;
    es_buffer output;
} running;

typedef struct pool {
    const es_workers *workers;
    running *children;
    struct pollfd *pipes; /* one for each child */
    unsigned count;
} pool;

static bool start(pool *p, uint32_t task)
{
    child self = {.workers = p->workers, .task = task, .parent = getpid()};
    int ends[2];

    if (pipe(ends) != 0)
        return false;
    fflush(NULL); /* in case a library calls exit in the child */
    pid_t process = fork();
    int cause = errno;
    if (process == 0) {
        close(ends[0]);
        for (unsigned i = 0; i < p->count; i++)
            close(p->pipes[i].fd);
        be_child(&self, ends[1]);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        errno = cause;
        return false;
    }
    p->children[p->count] = (running){process, task, (int64_t)p->workers->timeout_seconds * 1000, {0}};
    p->pipes[p->count++] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    return true;
}

static es_outcome outcome_of(int status)
{
    if (WIFSIGNALED(status))
        return (es_outcome){.ending = ES_ENDED_BY_SIGNAL, .number = WTERMSIG(status)};
    switch (WEXITSTATUS(status)) {
    case 0:
        return (es_outcome){.ending = ES_ENDED_WELL};
    case OUT_OF_MEMORY:
        return (es_outcome){.ending = ES_ENDED_OUT_OF_MEMORY};
    case OVER_MEMORY_LIMIT:
        return (es_outcome){.ending = ES_ENDED_OVER_MEMORY_LIMIT};
    default:
        return (es_outcome){.ending = ES_ENDED_WITH_STATUS, .number = WEXITSTATUS(status)};
    }
}

static void reap(pool *p, unsigned at, bool is_late)
{
    running over = p->children[at];
    int status = 0;

    if (is_late)
        kill(over.process, SIGKILL);
    close(p->pipes[at].fd);
    while (waitpid(over.process, &status, 0) < 0 && errno == EINTR)
        continue;
    p->count--;
    p->children[at] = p->children[p->count];
    p->pipes[at] = p->pipes[p->count];

    es_outcome outcome = is_late ? (es_outcome){.ending = ES_ENDED_OUT_OF_TIME} : outcome_of(status);
    outcome.output = over.output;
    p->workers->finish(p->workers->context, over.task, &outcome);
}

/* False at the end of the pipe. */
static bool receive(int pipe_end, es_buffer *output)
{
    char block[65536];
    ssize_t got = read(pipe_end, block, sizeof block);

    if (got > 0)
        es_buffer_append(output, block, (size_t)got);
    return got > 0 || (got < 0 && errno == EINTR);
}

static int64_t now_ms(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Only the time spent waiting is charged, a second at most at once, so a run that was suspended goes on. */
static void attend(pool *p)
{
    int64_t before = now_ms();
    bool is_ready = poll(p->pipes, p->count, LONGEST_WAIT_MS) > 0;
    int64_t waited = now_ms() - before;

    for (unsigned at = p->count; at-- > 0;) {
        running *one = &p->children[at];

        one->left_ms -= waited < LONGEST_WAIT_MS ? waited : LONGEST_WAIT_MS;
        if (is_ready && p->pipes[at].revents) {
            if (!receive(p->pipes[at].fd, &one->output))
                reap(p, at, false);
        } else if (one->left_ms <= 0) {
            reap(p, at, true);
        }
    }
}

bool es_workers_run(const es_workers *workers, uint32_t count, es_error *err)
{
    es_arena scratch = {0};
    unsigned room = workers->jobs < count ? workers->jobs : count;
    pool p = {workers, ES_NEW_ARRAY(&scratch, running, room), ES_NEW_ARRAY(&scratch, struct pollfd, room), 0};
    /* Where SIGCHLD is inherited as ignored, a child's status would be lost. */
    struct sigaction usual = {.sa_handler = SIG_DFL};
    struct sigaction inherited;
    uint32_t next = 0;
    bool ok = true;

    sigaction(SIGCHLD, &usual, &inherited);
    while (ok && (next < count || p.count)) {
        while (next < count && p.count < room && start(&p, next))
            next++;
        if (p.count)
            attend(&p);
        else
            ok = es_error_set(err, "cannot start a worker process: %s", strerror(errno));
    }
    sigaction(SIGCHLD, &inherited, NULL);
    es_arena_free(&scratch);
    return ok;
}

unsigned es_workers_cores(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;

    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}
