/* Finds the defects that nobody can meet, because the exception also destroys the object that it has broken. */
#ifndef ES_ANALYSIS_SOLVER_DISCARDS_H
#define ES_ANALYSIS_SOLVER_DISCARDS_H

#include "analysis/query/lookup.h"

/* A zeroed one with its `analysis` is ready. Free its `arena` afterwards. */
typedef struct es_discards {
    es_analysis *analysis;
    es_arena arena;
    bool is_indexed;
    es_map calls;     /* of each function, by its key */
    es_map unseen;    /* the keys of the functions that are also called in ways that cannot be listed */
    es_map producers; /* by body */
} es_discards;

/* Whether the defect only leaves an object inconsistent, and every chain of callers of `body`, whose witness it is,
 * ends in one that owns the object and lets the exception destroy it. Any doubt answers no. */
bool es_is_discarded(es_discards *discards, const es_function *body, const es_witness *witness);

#endif
