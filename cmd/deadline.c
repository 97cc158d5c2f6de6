/* The parent alone reads the clock, so the two never disagree on whether the deadline was met. They talk over two
 * sockets. On `channel` the child asks to stop the clock, and later sends its report. On `lifeline` the parent says
 * that time is up, and a thread of the child answers; if it closes without a word the parent was killed, and so is the
 * child.
 */
#include "deadline.h"

#include "progress.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PARENT, CHILD };
enum { RELAY_MS = 100, MOST_INHERITED_FILES = 4096 };

typedef struct report {
    int status;
    es_error error;
} report;

/* An unnamed file, which unlike a pipe needs no reader. */
typedef struct spool {
    FILE *file;
    off_t relayed;
} spool;

struct es_deadline {
    const es_timed_work *work;
    int channel[2];
    int lifeline[2];
    spool out, log;
    bool has_asked, is_met;
};

static bool tell(int socket, const void *bytes, size_t size)
{
    return send(socket, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool hear(int socket, void *bytes, size_t size)
{
    ssize_t got;

    while ((got = recv(socket, bytes, size, MSG_WAITALL)) < 0 && errno == EINTR)
        continue;
    return got == (ssize_t)size;
}

/* ---- The child ---- */

static es_timing take_lock(const char *path, int *file)
{
    *file = path ? open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666) : -1;
    if (*file < 0)
        return ES_LATE_ENDED;
    if (fcntl(*file, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0)
        return ES_LATE_GOING_ON;
    return errno == EACCES || errno == EAGAIN ? ES_LATE_BEHIND_JOB : ES_LATE_ENDED;
}

/* The other thread forks, so this one makes only system calls. */
static void *watch(void *context)
{
    const es_deadline *d = context;
    struct stat status;
    int lock;

    if (hear(d->lifeline[CHILD], &(char){0}, 1)) {
        es_timing timing = take_lock(d->work->lock, &lock);

        tell(d->lifeline[CHILD], &timing, sizeof timing);
        while (timing == ES_LATE_GOING_ON && fstat(lock, &status) == 0 && status.st_nlink)
            poll(NULL, 0, RELAY_MS);
    }
    kill(-getpid(), SIGKILL);
    return NULL;
}

/* Whoever reads git's output waits for every process that has the pipe open, under whichever number. */
static bool detach(const es_deadline *d)
{
    int nothing = open("/dev/null", O_RDONLY);

    if (setsid() < 0 || nothing < 0 || dup2(nothing, STDIN_FILENO) < 0 ||
        dup2(fileno(d->out.file), STDOUT_FILENO) < 0 || dup2(fileno(d->log.file), STDERR_FILENO) < 0)
        return false;
    close(d->channel[PARENT]);
    close(d->lifeline[PARENT]);
    for (int file = STDERR_FILENO + 1; file < MOST_INHERITED_FILES; file++) {
        if (file == d->channel[CHILD] || file == d->lifeline[CHILD])
            fcntl(file, F_SETFD, FD_CLOEXEC);
        else
            close(file);
    }
    return true;
}

bool es_deadline_meet(es_deadline *deadline, es_error *err)
{
    if (!deadline)
        return true;
    if (!deadline->has_asked)
        deadline->is_met = tell(deadline->channel[CHILD], "", 1) && hear(deadline->channel[CHILD], &(char){0}, 1);
    deadline->has_asked = true;
    return deadline->is_met || es_error_set(err, "the time budget has run out");
}

static _Noreturn void be_child(es_deadline *d)
{
    report done = {0};
    pthread_t watcher;

    if (!detach(d) || pthread_create(&watcher, NULL, watch, d) != 0)
        _exit(EXIT_FAILURE);
    done.status = d->work->run(d->work->context, d, &done.error);
    if (!es_deadline_meet(d, &done.error))
        d->work->run_late(d->work->context);
    else if (fflush(stdout) == 0 && fflush(stderr) == 0)
        tell(d->channel[CHILD], &done, sizeof done);
    _exit(EXIT_SUCCESS);
}

/* ---- The parent ---- */

static void relay(spool *from, FILE *to)
{
    char bytes[BUFSIZ];

    for (ssize_t got; (got = pread(fileno(from->file), bytes, sizeof bytes, from->relayed)) > 0; from->relayed += got)
        fwrite(bytes, 1, (size_t)got, to);
}

/* False when the time ran out before the child spoke or died. */
static bool await_child(es_deadline *d)
{
    double end = es_seconds_now() + d->work->seconds;
    es_wait_notice notice;
    bool is_ready = false;

    es_wait_notice_start(&notice, d->work->slow_notice);
    while (!is_ready && es_seconds_now() < end) {
        is_ready = poll(&(struct pollfd){.fd = d->channel[PARENT], .events = POLLIN}, 1, RELAY_MS) > 0;
        relay(&d->log, stderr);
    }
    es_wait_notice_stop(&notice);
    return is_ready;
}

static bool be_parent(es_deadline *d, pid_t child, es_timed_outcome *out, es_error *err)
{
    report done = {0};
    int ending = 0;
    bool ok;

    *out = (es_timed_outcome){.timing = ES_IN_TIME};
    if (await_child(d))
        ok = hear(d->channel[PARENT], &(char){0}, 1) && tell(d->channel[PARENT], "", 1) &&
             hear(d->channel[PARENT], &done, sizeof done);
    else
        ok = tell(d->lifeline[PARENT], "", 1) && hear(d->lifeline[PARENT], &out->timing, sizeof out->timing);
    while (out->timing != ES_LATE_GOING_ON && waitpid(child, &ending, 0) < 0 && errno == EINTR)
        continue;
    if (out->timing != ES_IN_TIME)
        return true;
    relay(&d->log, stderr);
    relay(&d->out, stdout);
    out->status = done.status;
    *err = done.error;
    return ok || es_error_set(err, "the audit's process ended without a result (%s)",
                              WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "it could not start or write");
}

static void close_end(const es_deadline *d, int end)
{
    if (d->channel[end] >= 0)
        close(d->channel[end]);
    if (d->lifeline[end] >= 0)
        close(d->lifeline[end]);
}

bool es_deadline_run(const es_timed_work *work, es_timed_outcome *out, es_error *err)
{
    es_deadline d = {
        .work = work, .channel = {-1, -1}, .lifeline = {-1, -1}, .out.file = tmpfile(), .log.file = tmpfile()};
    bool is_set_up = d.out.file && d.log.file && socketpair(AF_UNIX, SOCK_STREAM, 0, d.channel) == 0 &&
                     socketpair(AF_UNIX, SOCK_STREAM, 0, d.lifeline) == 0 && fflush(NULL) == 0;
    pid_t child = is_set_up ? fork() : -1;

    if (child == 0)
        be_child(&d);
    if (child < 0)
        es_error_set(err, "cannot start a process for the audit: %s", strerror(errno));
    close_end(&d, CHILD);
    bool ok = child > 0 && be_parent(&d, child, out, err);
    close_end(&d, PARENT);
    if (d.out.file)
        fclose(d.out.file);
    if (d.log.file)
        fclose(d.log.file);
    return ok;
}
