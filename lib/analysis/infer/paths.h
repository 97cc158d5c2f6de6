/* Questions about the normal paths of one body. */
#ifndef ES_ANALYSIS_INFER_PATHS_H
#define ES_ANALYSIS_INFER_PATHS_H

#include "analysis/infer/infer.h"
#include "ir/cfg.h"

typedef struct es_paths {
    const es_function *body;
    es_producers producers;
    es_cfg cfg;
    bool *returns; /* by block: a return can be reached from it */
} es_paths;

/* The place of an instruction. */
typedef struct es_spot {
    es_block_id block;
    uint32_t index;
} es_spot;

/* A branch on whether a value is zero. */
typedef struct es_zero_test {
    const es_instruction *value; /* NULL when the block ends in no branch */
    es_block_id if_zero, if_not;
} es_zero_test;

es_paths es_paths_of(es_arena *arena, const es_function *body);

/* Also marks each block from which a marked one can be reached, without leaving one that `stops` (may be NULL) marks.
 */
void es_paths_mark_leading(const es_paths *paths, bool *marks, const bool *stops);

/* The test that ends a block, seen through conversions and comparisons with zero. */
es_zero_test es_zero_test_of(es_producers producers, const es_block *block);

static inline const es_instruction *es_instruction_at(const es_function *body, es_spot at)
{
    return &body->blocks.items[at.block].instructions.items[at.index];
}

#endif
