/* The child watches its own memory, since a cap on address space would also count stacks that are never used. It leaves
 * by _exit: the parent's buffers and its open database are not the child's to flush. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for closefrom */
#include "extract/worker.h"

#include "base/stack.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WATCH_MS = 50, LOWEST_PRIORITY = 19 };

struct es_worker {
    const es_workers *workers;
    uint32_t task;
    int channel;
    bool is_retry;
    bool is_branch;
    long most_kib;
};

static long peak_kib(void)
{
    struct rusage usage = {0};

    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static void *watch(void *context)
{
    const es_worker *self = context;

    while (poll(&(struct pollfd){.fd = self->channel}, 1, WATCH_MS) <= 0)
        if (peak_kib() > self->most_kib)
            _exit(ES_WORKER_OVER_MEMORY_LIMIT);
    _exit(ES_WORKER_ABANDONED);
}

static void start_watching(es_worker *self)
{
    pthread_t watcher;

    if (pthread_create(&watcher, NULL, watch, self) != 0)
        _exit(ES_WORKER_OUT_OF_MEMORY);
}

static void send_all(const es_worker *self, const char *bytes, size_t size)
{
    for (size_t sent = 0; sent < size;) {
        ssize_t written = write(self->channel, bytes + sent, size - sent);

        if (written < 0 && errno != EINTR)
            _exit(ES_WORKER_ABANDONED);
        sent += written > 0 ? (size_t)written : 0;
    }
}

/* Exits and never returns: a forked branch has only this thread. */
static void work(void *context)
{
    es_worker *self = context;
    es_buffer output = {0};

    self->workers->work(self->workers->context, self, self->task, &output);
    if (self->is_branch)
        es_buffer_append(&output, &(uint64_t){output.size}, sizeof(uint64_t));
    send_all(self, output.bytes, output.size);
    _exit(0);
}

/* Left alone, glibc grows a thread's heap by one system call for each few pages, and maps each large block afresh. */
static void grow_heap_in_strides(void)
{
    mallopt(M_TOP_PAD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
}

_Noreturn void es_worker_run(const es_workers *workers, uint32_t task, bool is_retry, int channel)
{
    es_worker self = {workers, task, channel, is_retry, .most_kib = peak_kib() + (long)workers->memory_mib * 1024};

    dup2(STDERR_FILENO, STDOUT_FILENO);
    grow_heap_in_strides();
    start_watching(&self);
    es_run_on_large_stack(work, &self);
    _exit(ES_WORKER_ABANDONED);
}

bool es_worker_is_retry(const es_worker *self)
{
    return self->is_retry;
}

/* ---- Work that outlasts the run ---- */

/* Whoever reads our output waits until its last copy is closed. */
static void close_all_files(void)
{
    closefrom(STDIN_FILENO);
    for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; standard++)
        open("/dev/null", O_RDWR);
}

bool es_worker_detach(unsigned seconds, bool waits)
{
    pid_t process = fork();
    sigset_t none;

    while (process > 0 && waits && waitpid(process, NULL, 0) < 0 && errno == EINTR)
        continue;
    if (process != 0)
        return false;
    close_all_files();
    setsid();
    if (!waits)
        setpriority(PRIO_PROCESS, 0, LOWEST_PRIORITY);
    sigemptyset(&none);
    pthread_sigmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    alarm(seconds);
    return true;
}

/* ---- Branches ---- */

/* A task's number, with a descriptor attached. */
typedef struct order {
    uint32_t task;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message;
} order;

static void lay_out(order *o)
{
    o->data = (struct iovec){&o->task, sizeof o->task};
    o->message = (struct msghdr){
        .msg_iov = &o->data, .msg_iovlen = 1, .msg_control = o->control, .msg_controllen = sizeof o->control};
}

bool es_worker_send_branch(int trunk_channel, uint32_t task, int channel)
{
    order o = {.task = task};

    lay_out(&o);
    struct cmsghdr *attached = CMSG_FIRSTHDR(&o.message);
    *attached =
        (struct cmsghdr){.cmsg_len = CMSG_LEN(sizeof channel), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(attached), &channel, sizeof channel);
    return sendmsg(trunk_channel, &o.message, MSG_NOSIGNAL) == sizeof task;
}

/* False when there are no more. */
static bool receive_branch(const es_worker *self, uint32_t *task, int *channel)
{
    order o = {0};
    ssize_t got;

    lay_out(&o);
    while ((got = recvmsg(self->channel, &o.message, 0)) < 0 && errno == EINTR)
        continue;
    const struct cmsghdr *attached = CMSG_FIRSTHDR(&o.message);
    if (got != sizeof *task || !attached)
        return false;
    *task = o.task;
    memcpy(channel, CMSG_DATA(attached), sizeof *channel);
    return true;
}

uint32_t es_worker_branch(es_worker *self)
{
    uint32_t task;
    int channel;

    send_all(self, "", 1);
    while (receive_branch(self, &task, &channel)) {
        if (fork() == 0) {
            close(self->channel);
            self->channel = channel;
            self->is_branch = true;
            start_watching(self);
            return task;
        }
        close(channel);
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
    }
    while (wait(NULL) > 0 || errno == EINTR)
        continue;
    _exit(0);
}
