/* What an instruction does to a member: whether it tests it, resets it or gives it a value that took work. */
#ifndef ES_ANALYSIS_INFER_MEMBERS_H
#define ES_ANALYSIS_INFER_MEMBERS_H

#include "analysis/infer/infer.h"

typedef enum es_writing {
    ES_WRITES_NOTHING,
    ES_WRITES_ZERO,
    ES_WRITES_LITERAL, /* another constant */
    ES_WRITES_STEP,    /* it counts up or down */
    ES_WRITES_VALUE,   /* this one and those below take work */
    ES_WRITES_RESULT,  /* what a call or an allocation has made */
    ES_WRITES_OUTPUT,  /* through an argument of a call */
} es_writing;

typedef struct es_member_write {
    const es_member *member; /* NULL when it writes nothing */
    es_writing how;
} es_member_write;

/* Of a call that is given several members to write, the one that is named `wanted`, or else the first. */
es_member_write es_member_written(const es_inferring *in, es_producers producers, const es_instruction *instruction,
                                  es_name wanted);

/* The member whose value, or whose conversion to bool, the instruction gives; else NULL. It may be NULL. */
const es_member *es_member_read(const es_inferring *in, es_producers producers, const es_instruction *instruction);

#endif
