/* A class's own spare capacity, which is no more observable than a vector's. */
#ifndef ES_ANALYSIS_VERDICT_CAPACITY_H
#define ES_ANALYSIS_VERDICT_CAPACITY_H

#include "analysis/exec/view.h"

/* Whether following ranges might show that each of these changes is to spare capacity alone. */
bool es_may_be_capacity(es_run *run, const es_changes *changes);

/* `changes` without those that are proved to leave a container with the elements that it had. The run follows ranges.
 */
es_changes es_without_capacity(es_run *run, const es_state *state, const es_states *returns, const es_changes *changes);

/* ---- Shared with reallocation.c ---- */

/* One container on one throwing path. */
typedef struct es_keeping {
    es_run *run;
    const es_states *returns;
    es_container container;
    es_state *state; /* with the constraints of both views */
    es_elements_view before, now;
    const es_changes *changes;
    bool *is_spare; /* by change */
} es_keeping;

/* Whether the element `index` of `array` lies at the end of those now in use, or a fixed distance beyond it. */
bool es_is_beyond_use(const es_keeping *k, const es_term *array, const es_term *index);

/* Whether what is written beyond the elements in use means nothing to the class. A terminator does. */
bool es_is_rest_unused(const es_keeping *k);

typedef enum es_block_owner { ES_OWNER_UNKNOWN, ES_OWNED_BY_CONTAINER, ES_OWNED_ELSEWHERE } es_block_owner;

/* Whether the destructor may free the block of the first element, on entry under these constraints. */
es_block_owner es_owner_of_block(const es_keeping *k, const es_path_condition *constraints);

/* Marks the changes that make up a reallocation, if it has kept the elements. Returns whether it has. */
bool es_mark_reallocation(es_keeping *k);

#endif
