/* From compile commands to the linked program: facts come from the cache or from worker processes. */
#ifndef ES_EXTRACT_EXTRACT_H
#define ES_EXTRACT_EXTRACT_H

#include "cache/shards.h"
#include "ir/program.h"
#include "project/commands.h"
#include "rules/rules.h"

/* Says which templates must hold for any argument: those that are listed and have no instantiation, or all that are
 * listed in an open world. The callbacks are those of es_scope. */
typedef struct es_template_scope {
    bool (*is_listed)(void *context, const es_definition *definition); /* NULL when there are none */
    bool (*is_excluded)(void *context, es_name file);
    void *context;
    bool is_open;
} es_template_scope;

typedef struct es_extract_options {
    unsigned jobs;            /* 0: as many as there are cores */
    unsigned timeout_seconds; /* for one unit; 0: $ESAUDIT_TIMEOUT, else ten minutes */
    bool no_cache;            /* neither read nor written */
    es_strings facts;         /* a complete set of shard files, preferred to the cache; or none */
    es_shard shard;           /* with `shard_file`: the units to take */
    es_buffer *shard_file;    /* gets those units' facts, and nothing is linked; may be NULL */
    es_template_scope templates;
    /* Called before the first parse, with `done` 0 and `file` NULL, and after each. `total` counts the units that the
     * cache lacks; with none there is no call. May be NULL. */
    void (*progress)(void *context, uint32_t done, uint32_t total, es_name file);
    void *context;
} es_extract_options;

/* A compiler's error, or the reason why a unit gave no facts. */
typedef struct es_unit_error {
    es_name unit;
    es_location at; /* without a place of its own: the unit's file, and line 0 */
    const char *message;
    bool is_tolerated; /* `tolerate_errors` or `exclude` names the unit */
} es_unit_error;

typedef struct es_extraction {
    es_program program;
    ES_ARRAY(es_unit_error) errors; /* in the order of the units */
    bool has_failed;                /* some error is not tolerated: the audit cannot be done, and `program` is empty */
    es_map wrappers;                /* its keys are the excluded units that include a source which is not excluded */
    es_names lost;                  /* the units whose worker crashed or passed a limit; the next run may have them */
    es_strings untried;             /* for each unit whose templates could not be tried with archetypes, the reason */
    uint32_t parsed_count;
    uint32_t shared_count;      /* of those, how many shared the parse of their first headers */
    uint32_t precompiled_count; /* and how many were parsed over a kept preamble */
    uint32_t cached_count;
    uint32_t patched_count; /* neither parsed nor cached */
} es_extraction;

/* Every unit is part of the program, for an excluded one may define what listed code calls. Of those with errors, an
 * excluded one is left out, and one under `tolerate_errors` has `has_errors` set on the functions that no other unit
 * confirms. The result lives in `arena`, and depends neither on `jobs` nor on the cache. A unit's trouble goes to
 * `errors`; false means a malformed glob or setting, a bad set of shards, or that no process could be started. Forks:
 * call it while no other thread is at work. A worker may use $ESAUDIT_MEMORY MiB, else 8 GiB. */
bool es_extract(es_arena *arena, const es_project *project, const es_commands *commands, const es_rules *rules,
                const es_extract_options *options, es_extraction *out, es_error *err);

#endif
