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

typedef struct es_story {
    es_sequence sequence;
    uint32_t depth;         /* of the call in which the ways to the cause and to the throw part */
    const es_trace *cause;  /* from that call on */
    const es_trace *thrown; /* likewise */
    uint32_t holder_depth;  /* of the function that holds the defect; at most `depth` */
} es_story;

es_story es_story_of(const es_defect *defect);

#endif
