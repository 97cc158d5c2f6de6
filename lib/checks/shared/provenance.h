/* Where a value in a body comes from, whatever the order of the body's statements. */
#ifndef ES_CHECKS_SHARED_PROVENANCE_H
#define ES_CHECKS_SHARED_PROVENANCE_H

#include "checks/shared/body.h"

typedef struct es_provenance {
    uint64_t parameters; /* as bits, by index */
    uint32_t stored;     /* how many members and globals it reads */
    bool is_computed;    /* it is not merely handed on */
    bool is_from_call;   /* a function of the program has a part in it */
    bool is_external;    /* it comes from outside the program: the system, a stream, or a function with no body */
} es_provenance;

/* Parameters past the last bit share it. */
static inline uint64_t es_parameter_bit(uint32_t index)
{
    return (uint64_t)1 << (index < 63 ? index : 63);
}

es_provenance es_provenance_of(const es_checking *checking, const es_body_view *view, es_register value);

void es_provenance_add(es_provenance *into, es_provenance more);

#endif
