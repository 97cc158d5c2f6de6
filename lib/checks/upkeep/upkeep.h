/* How each function treats the state that one rule watches: where it writes significant fields, and where it updates,
 * reinfers or predicts. Read off the IR, by field and not by object, since code that keeps caches tends to reach its
 * objects through handles and pools that the levels' analysis does not tell apart. */
#ifndef ES_CHECKS_UPKEEP_UPKEEP_H
#define ES_CHECKS_UPKEEP_UPKEEP_H

#include "checks/checking.h"
#include "checks/upkeep/places.h"

/* What an instruction may do, itself or in its callees. */
enum es_deed_flag {
    ES_DEED_WRITES = 1 << 0,   /* a significant field */
    ES_DEED_DIRTIES = 1 << 1,  /* ... and leaves the cache to what follows */
    ES_DEED_UNDOES = 1 << 2,   /* ... with a value that was saved from it */
    ES_DEED_UPDATES = 1 << 3,  /* writes a cache, other than by reinference */
    ES_DEED_REINFERS = 1 << 4, /* calls a `restored_by` function */
    ES_DEED_PREDICTS = 1 << 5, /* calls a `predicted_by` function */
    ES_DEED_DEALS = 1 << 6,    /* a callee's write goes to the function's own storage */
};

/* What a value was computed from. */
enum es_source_flag {
    ES_FROM_SIGNIFICANT = 1 << 0,
    ES_FROM_CACHE = 1 << 1,
    ES_FROM_PREDICTION = 1 << 2,
    ES_FROM_CACHE_TEST = 1 << 3, /* whether a pointer to a cache is null */
};

/* A write that outlives the function. */
typedef struct es_alteration {
    const es_way *object;
    es_watched of; /* empty when only a caller can tell what is written */
    const es_trace *trace;
    bool is_whole; /* the object that holds the field is erased or replaced */
    bool is_stale; /* nothing sees to the cache afterwards */
} es_alteration;

typedef ES_ARRAY(es_alteration) es_alterations;

typedef struct es_deed {
    struct es_routine *routine;
    es_block_id block;
    const es_instruction *instruction;
    unsigned flags;
    ES_ARRAY(struct es_routine *) callees;
    es_alterations writes;        /* of significant fields */
    const es_function *reinferer; /* the `restored_by` function that it reaches */
    bool is_stale;                /* it dirties, and the function can then return with the cache untouched */
} es_deed;

typedef ES_ARRAY(es_deed *) es_deeds;

typedef struct es_routine {
    const es_function *function;
    es_deeds *blocks; /* the deeds of each block, in order */
    unsigned *tests;  /* for each block, the es_source_flags of its branch's condition */
    es_deeds deeds;   /* all of them */
    es_deeds callers; /* the calls of it that are deeds */
    unsigned flags;   /* for its callers: UPDATES, REINFERS and PREDICTS */
    const es_function *reinferer;
    es_alterations alterations;
    const es_way *result; /* what it returns the address of; may be NULL */
    unsigned result_sources;
} es_routine;

typedef struct es_coherence {
    es_ways ways;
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
const char *es_alteration_text(es_arena *arena, const es_alteration *write);

/* Whether the way to a write leads through a lambda that a caller has supplied, and so answers for. */
bool es_trace_is_delegated(const es_analysis *analysis, const es_trace *trace);

/* reading.c: fills in all but `is_stale`, `callers` and the alterations of significant fields. */
void es_routine_read(es_coherence *coherence, es_routine *routine);
void es_alterations_add(es_arena *arena, es_alterations *list, es_alteration alteration);

/* paths.c: questions about the paths through a deed. */

/* Whether the function can return after it, with the cache neither updated nor reinferred. */
bool es_deed_goes_stale(const es_deed *deed);
/* The reinferences that can come first after it. */
es_deeds es_deed_reinferences(es_arena *arena, const es_deed *deed);
/* Whether every path to it has made a prediction, and heeded it. */
bool es_deed_is_predicted(const es_deed *deed);
/* Whether its failure always leads to an undo and then a reinference. `thrown` is NULL when its type is unknown. */
bool es_deed_is_repaired(const es_analysis *analysis, const es_deed *deed, const es_thrown *thrown);

#endif
