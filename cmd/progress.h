/* Progress on stderr. A quick run shows none. */
#ifndef ES_CMD_PROGRESS_H
#define ES_CMD_PROGRESS_H

#include "output/text/printer.h"

#include <pthread.h>

typedef struct es_progress_line {
    es_printer printer; /* its own, so that progress is never captured with the log */
    bool is_terminal;   /* one line is rewritten; otherwise a line is added now and then */
    bool is_showing;
    double next_time;
} es_progress_line;

es_progress_line es_progress_start(es_printer printer);

/* Shows that `done` of `total` units are parsed. `file`, the latest, may be NULL. */
void es_progress_parsed(es_progress_line *progress, uint32_t done, uint32_t total, es_name file);

/* Names the stage that follows the parsing, if progress is being shown on a terminal. */
void es_progress_stage(es_progress_line *progress, const char *stage);

/* Leaves the terminal's line empty. */
void es_progress_finish(es_progress_line *progress);

/* A line that is printed only if a wait turns out to be long. */
typedef struct es_wait_notice {
    const char *text;
    bool is_started;
    pthread_t thread;
    int stop[2];
} es_wait_notice;

/* Has `text` (NULL: nothing) written to stderr in two seconds, unless es_wait_notice_stop comes first. */
void es_wait_notice_start(es_wait_notice *notice, const char *text);
void es_wait_notice_stop(es_wait_notice *notice);

/* On a clock that never jumps. */
double es_seconds_now(void);

/* Whether `stream` is a terminal that takes escape sequences. */
bool es_is_terminal(FILE *stream);

#endif
