/* What a caller asks of an audit, and how it hears from one that is under way. */
#ifndef ES_AUDIT_REQUEST_H
#define ES_AUDIT_REQUEST_H

#include "base/error.h"
#include "results/results.h"

/* What is NULL, empty or 0 takes its default. */
typedef struct es_request {
    es_strings operands; /* paths as typed: they narrow the results or, with `has_flags`, are the program */
    bool has_flags;      /* compile the operands with `flags`, and use no database */
    es_strings flags;
    const char *database;
    const char *config;
    es_strings include; /* replaces the configuration's globs */
    const char *variant;
    unsigned jobs;
    bool no_cache;
    es_strings facts;         /* files of shards, to be read instead of parsing */
    bool is_staged;           /* audit the git index instead of the work tree */
    bool stages_rows;         /* an update reads and writes the baseline in the index */
    bool skips_levels;        /* link the program, but list no function and run no check */
    const char *init_command; /* what the error for a missing baseline tells the user to run */
} es_request;

/* All the callbacks are required. */
typedef struct es_observer {
    void (*warning)(void *context, const char *message);
    void (*problem)(void *context, const es_problem *problem);                  /* a compiler's error */
    void (*parsed)(void *context, uint32_t done, uint32_t total, es_name file); /* see es_extract_options.progress */
    void (*analysing)(void *context);
    /* The slow part of a run is over. Returning false abandons the run, which has written only the cache so far. */
    bool (*finished)(void *context, es_error *err);
    void *context;
} es_observer;

#endif
