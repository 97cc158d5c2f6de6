#include "progress.h"

#include <poll.h>
#include <time.h>
#include <unistd.h>

enum { SECONDS_BEFORE_NOTICE = 2, SECONDS_BETWEEN_LOG_LINES = 10, MOST_NAME_BYTES = 50 };

double es_seconds_now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

bool es_is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");

    return isatty(fileno(stream)) && !(kind && strcmp(kind, "dumb") == 0);
}

es_progress_line es_progress_start(es_printer printer)
{
    return (es_progress_line){.printer = printer,
                              .is_terminal = es_is_terminal(printer.stream),
                              .next_time = es_seconds_now() + SECONDS_BETWEEN_LOG_LINES};
}

static void show(es_progress_line *progress, const char *text)
{
    es_progress_finish(progress);
    es_print(&progress->printer, ES_PLAIN, "%s", text);
    fflush(progress->printer.stream);
    progress->is_showing = true;
}

/* The end of a long path: a line that wraps cannot be rewritten. */
static const char *tail(const char *path)
{
    size_t length = strlen(path);
    const char *start = length > MOST_NAME_BYTES ? path + length - MOST_NAME_BYTES : path;

    while ((*start & 0xc0) == 0x80)
        start++;
    return start;
}

void es_progress_parsed(es_progress_line *progress, uint32_t done, uint32_t total, es_name file)
{
    if (progress->is_terminal) {
        show(progress,
             es_arena_printf(progress->printer.arena, "Parsing [%u/%u] %s", done, total, file ? tail(file) : ""));
    } else if (es_seconds_now() >= progress->next_time) {
        es_print_line(&progress->printer, "esaudit: parsed %u of %u files", done, total);
        progress->next_time = es_seconds_now() + SECONDS_BETWEEN_LOG_LINES;
    }
}

void es_progress_stage(es_progress_line *progress, const char *stage)
{
    if (progress->is_showing)
        show(progress, stage);
}

void es_progress_finish(es_progress_line *progress)
{
    if (progress->is_showing) {
        fputs("\r\033[K", progress->printer.stream);
        fflush(progress->printer.stream);
    }
    progress->is_showing = false;
}

/* The other thread may fork, so this one takes no lock of stdio or of the allocator. */
static void *await_notice(void *context)
{
    const es_wait_notice *notice = context;

    if (poll(&(struct pollfd){.fd = notice->stop[0], .events = POLLIN}, 1, SECONDS_BEFORE_NOTICE * 1000) == 0) {
        ssize_t written = write(STDERR_FILENO, notice->text, strlen(notice->text));

        (void)written;
    }
    return NULL;
}

void es_wait_notice_start(es_wait_notice *notice, const char *text)
{
    *notice = (es_wait_notice){.text = text};
    if (!text || pipe(notice->stop) != 0)
        return;
    notice->is_started = pthread_create(&notice->thread, NULL, await_notice, notice) == 0;
    if (!notice->is_started) {
        close(notice->stop[0]);
        close(notice->stop[1]);
    }
}

void es_wait_notice_stop(es_wait_notice *notice)
{
    if (!notice->is_started)
        return;
    ssize_t written = write(notice->stop[1], "", 1);
    (void)written;
    pthread_join(notice->thread, NULL);
    close(notice->stop[0]);
    close(notice->stop[1]);
}
