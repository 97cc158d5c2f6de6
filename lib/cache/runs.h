/* The output of earlier runs, kept in the cache's file. Nothing here fails: any error is a cache miss. */
#ifndef ES_CACHE_RUNS_H
#define ES_CACHE_RUNS_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct es_run_key {
    const char *root;
    uint64_t request;  /* the last few runs of each request are kept */
    uint64_t premises; /* a digest of all else that the run depends on, beyond its journal */
} es_run_key;

typedef struct es_run_output {
    int status;
    const char *out, *log;
    size_t out_size, log_size;
} es_run_output;

/* Finds a run whose journal (base/observed.h) still holds. Its texts live in `arena`. */
bool es_runs_find(es_arena *arena, const es_run_key *key, es_run_output *out);

void es_runs_keep(const es_run_key *key, const es_run_output *run, const es_buffer *journal);

#endif
