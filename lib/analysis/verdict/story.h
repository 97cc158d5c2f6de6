/* Tells how a defect comes about, in the order of execution. */
#ifndef ES_ANALYSIS_VERDICT_STORY_H
#define ES_ANALYSIS_VERDICT_STORY_H

#include "analysis/state/trace.h"

/* How a defect's cause and its throw follow each other. */
typedef enum es_sequence {
    ES_CAUSE_THEN_THROW,
    ES_THROW_ON_LATER_TURN, /* only a loop leads from the cause to the throw */
    ES_CAUSE_IN_UNWINDING,  /* a destructor or a handler does the damage, after the throw */
} es_sequence;

/* The ways to a defect's cause and to its throw, from one call on. */
typedef struct es_fork {
    uint32_t depth;         /* of that call */
    const es_trace *cause;  /* may be NULL */
    const es_trace *thrown; /* likewise */
} es_fork;

/* The call of the function that holds the defect. In a recursion it is the innermost that has both. */
es_fork es_fork_at_holder(const es_defect *defect);

/* Moves `fork` on to the call in which the two ways part, and says how they follow each other there. */
es_sequence es_fork_follow(es_fork *fork);

#endif
