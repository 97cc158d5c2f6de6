/* When a worker parses over a kept preamble, and when it makes one. */
#ifndef ES_EXTRACT_PREAMBLES_H
#define ES_EXTRACT_PREAMBLES_H

#include "base/buffer.h"
#include "front/source/manifest.h"
#include "front/source/request.h"
#include "project/commands.h"

#include <time.h>

typedef enum es_preamble_mode {
    ES_PREAMBLES_OFF,
    ES_PREAMBLES_ON,   /* they are made in the background */
    ES_PREAMBLES_WAIT, /* they are made before the worker ends, however small */
} es_preamble_mode;

typedef struct es_preamble_policy {
    es_preamble_mode mode;
    uint64_t tool;  /* as for es_cache_open */
    uint64_t limit; /* of the whole cache, in bytes */
    unsigned timeout_seconds;
    bool may_make; /* few enough units are being parsed */
} es_preamble_policy;

/* Reads $ESAUDIT_PREAMBLES. */
bool es_preamble_mode_read(es_preamble_mode *out, es_error *err);

/* Whether the command has a preamble, which may prove to be outdated. */
bool es_preamble_exists(const es_preamble_policy *policy, const es_project *project, const es_command *command);

/* One unit's dealings with its preamble, in a worker. What they allocate is left to the end of the process. */
typedef struct es_preamble_job {
    const es_preamble_policy *policy;
    const es_project *project;
    const es_command *command;
    es_front_request request;
    struct timespec started; /* by CLOCK_REALTIME, before anything was read */

    es_arena arena;
    es_manifest manifest;
    bool is_hopeless; /* one has been tried with the same headers, in vain */
} es_preamble_job;

/* Lowers the unit over its preamble. False when it must be parsed whole. */
bool es_preamble_lower(es_preamble_job *job, es_unit *out);

/* Makes the unit's preamble, if that is worth it. `facts` are the stored unit of a whole parse. The preamble is kept
 * only if it gives the same. */
void es_preamble_provide(es_preamble_job *job, const es_unit *unit, const es_buffer *facts);

#endif
