/* Cache coherence. A rule names *significant* fields, and *inferred* fields that cache something computed from them.
 * Code may *update* a cache by writing it, *reinfer* it by calling a `restored_by` function, or *predict* whether that
 * will fail by calling a `predicted_by` function. This module records where each function does these things.
 *
 * It reads the IR and tells fields apart, but not objects: code that keeps caches tends to reach its objects through
 * handles and pools, which the main analysis cannot tell apart either. */
#ifndef ES_CHECKS_CONVENTIONS_COHERENCE_COHERENCE_H
#define ES_CHECKS_CONVENTIONS_COHERENCE_COHERENCE_H

#include "checks/conventions/coherence/places.h"
#include "checks/shared/checking.h"
#include "ir/cfg.h"

/* What an instruction may do, itself or in its callees. */
enum es_action_flag {
    ES_ACTION_WRITES = 1 << 0,       /* a significant field */
    ES_ACTION_DIRTIES = 1 << 1,      /* ... and leaves the cache for later code to refresh */
    ES_ACTION_UNDOES = 1 << 2,       /* ... with a value that was saved from it */
    ES_ACTION_UPDATES = 1 << 3,      /* writes a cache, other than by reinference */
    ES_ACTION_REINFERS = 1 << 4,     /* calls a `restored_by` function */
    ES_ACTION_PREDICTS = 1 << 5,     /* calls a `predicted_by` function */
    ES_ACTION_WRITES_LOCAL = 1 << 6, /* a callee's write goes to the function's own storage */
};

/* What a value was computed from. */
enum es_source_flag {
    ES_FROM_SIGNIFICANT = 1 << 0,
    ES_FROM_CACHE = 1 << 1,
    ES_FROM_PREDICTION = 1 << 2,
    ES_FROM_CACHE_TEST = 1 << 3, /* whether a pointer to a cache is null */
};

/* A write that outlives the function. */
typedef struct es_watched_write {
    const es_access_path *object;
    es_watched of; /* empty when only a caller can tell what is written */
    const es_trace *trace;
    bool is_whole; /* the object that holds the field is erased or replaced */
    bool is_stale; /* nothing refreshes the cache afterwards */
} es_watched_write;

typedef ES_ARRAY(es_watched_write) es_watched_writes;

/* An instruction that has at least one es_action_flag. */
typedef struct es_action {
    struct es_routine *routine;
    es_block_id block;
    const es_instruction *instruction;
    unsigned flags;
    ES_ARRAY(struct es_routine *) callees;
    es_watched_writes writes;     /* of significant fields */
    const es_function *reinferer; /* the `restored_by` function that it reaches */
    bool is_stale;                /* it dirties, and the function can then return with the cache untouched */
} es_action;

typedef ES_ARRAY(es_action *) es_actions;

/* What one function does to the watched state. */
typedef struct es_routine {
    const es_function *function;
    es_actions *blocks; /* the actions of each block, in order */
    unsigned *tests;    /* for each block, the es_source_flags of its branch's condition */
    es_actions actions; /* all of them */
    es_actions callers; /* the calls of it that are actions */
    unsigned flags;     /* for its callers: UPDATES, REINFERS and PREDICTS */
    const es_function *reinferer;
    es_watched_writes writes;
    const es_access_path *result; /* what it returns the address of; may be NULL */
    unsigned result_sources;
} es_routine;

typedef struct es_coherence {
    es_access_paths paths;
    es_map routines;
} es_coherence;

/* Reads the whole program on first use for `rule`, which only serves as a key. */
es_coherence *es_coherence_for(es_checking *checking, const void *rule, const es_watch *watch);
es_coherence *es_coherence_of_invariant(es_checking *checking, const es_invariant_rule *rule);

/* `body` must have blocks. Within a cycle of calls, a function that is still being read has done nothing. */
es_routine *es_routine_of(es_coherence *coherence, const es_function *body);

/* The routine of a part that the row's author wrote; NULL for a callee, or a template's pattern. */
const es_routine *es_routine_of_part(es_coherence *coherence, const es_part_of_row *part);

/* "writes F", or "erases or replaces the object that holds F". */
const char *es_watched_write_text(es_arena *arena, const es_watched_write *write);

/* Whether the write happens in a lambda that was passed in from outside, so that its author is to blame. */
bool es_trace_is_delegated(const es_analysis *analysis, const es_trace *trace);

/* reader.c: fills in all but `is_stale`, `callers` and the writes of significant fields. */
void es_routine_read(es_coherence *coherence, es_routine *routine);
void es_watched_writes_add(es_arena *arena, es_watched_writes *list, es_watched_write write);

/* paths.c: questions about the paths through an action. */

/* Whether the function can return after it, with the cache neither updated nor reinferred. */
bool es_action_goes_stale(const es_action *action);
/* The reinferences that can come first after it. */
es_actions es_action_reinferences(es_arena *arena, const es_action *action);
/* Whether every path to it has called a predictor and, if that has a result, tested it. */
bool es_action_is_predicted(const es_action *action);
/* Whether its failure always leads to an undo and then a reinference. `thrown` is NULL when its type is unknown. */
bool es_action_is_repaired(const es_analysis *analysis, const es_action *action, const es_thrown *thrown);

#endif
