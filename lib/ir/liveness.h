/* Which locals and registers a body may still read, at the start of each block.
 *
 * A local is live where later code names it before overwriting it; pointers to it are not followed. A register is
 * *fixed* when it has the same value on every path: a constant, a parameter, or the address of a variable, a function,
 * or a field of something fixed. It can be recomputed anywhere, so it is never live. */
#ifndef ES_IR_LIVENESS_H
#define ES_IR_LIVENESS_H

#include "ir/cfg.h"

/* As a last use: a block other than the register's own uses it. */
#define ES_USED_ELSEWHERE UINT32_MAX

typedef struct es_liveness {
    uint32_t *last_use; /* by register: the index of an instruction in its block; the exit counts as the last one */
    uint32_t *bit;      /* by register that is used elsewhere: its bit in a set. A local's bit is its index */
    uint32_t words;     /* in one set */
    uint64_t *live;     /* one set for each block */
} es_liveness;

/* `cfg` must have all edges. The result lives in `arena`. */
es_liveness es_liveness_of(es_arena *arena, const es_cfg *cfg);

#endif
