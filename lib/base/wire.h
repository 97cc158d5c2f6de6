/* Numbers as bytes, alike on every host: LEB128, and words of eight bytes. */
#ifndef ES_BASE_WIRE_H
#define ES_BASE_WIRE_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

enum { ES_WORD_SIZE = 8 };

void es_wire_put_number(es_buffer *out, uint64_t value);
void es_wire_put_word(es_buffer *out, uint64_t value);

/* Bytes still to read. After a fault it yields zeros, so one test for damage at the end is enough. */
typedef struct es_wire {
    const unsigned char *at, *end;
    bool is_damaged;
} es_wire;

static inline es_wire es_wire_over(const void *bytes, size_t size)
{
    return size ? (es_wire){bytes, (const unsigned char *)bytes + size, false} : (es_wire){0};
}

static inline uint64_t es_wire_fail(es_wire *in)
{
    in->is_damaged = true;
    in->at = in->end;
    return 0;
}

static inline uint64_t es_wire_number(es_wire *in, uint64_t most)
{
    uint64_t value = 0;

    for (unsigned shift = 0; shift < 64 && in->at < in->end; shift += 7) {
        unsigned char byte = *in->at++;

        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value <= most ? value : es_wire_fail(in);
    }
    return es_wire_fail(in);
}

static inline uint64_t es_wire_word(es_wire *in)
{
    uint64_t value = 0;

    if (in->end - in->at < ES_WORD_SIZE)
        return es_wire_fail(in);
    for (int i = 0; i < ES_WORD_SIZE; i++)
        value = value << 8 | in->at[i];
    in->at += ES_WORD_SIZE;
    return value;
}

/* A number of things still to come. Each takes a byte at least, which bounds what is allocated for them. */
static inline uint32_t es_wire_count(es_wire *in)
{
    uint64_t count = es_wire_number(in, UINT32_MAX);

    return (uint32_t)(count <= (uint64_t)(in->end - in->at) ? count : es_wire_fail(in));
}

/* Bytes that follow their count. */
void es_wire_put_part(es_buffer *out, const void *bytes, size_t size);

static inline es_wire es_wire_part(es_wire *in)
{
    uint32_t size = es_wire_count(in);
    es_wire part = es_wire_over(in->at, size);

    if (size)
        in->at += size;
    return part;
}

/* For bytes of which many are zero: their count, then of each eight a mask and those that are not. */
void es_wire_put_sparse(es_buffer *out, const void *bytes, size_t size);

/* The bytes live in `arena`. They are damaged if `in` is. */
es_wire es_wire_sparse(es_wire *in, es_arena *arena);

static inline size_t es_wire_size(es_wire in)
{
    return (size_t)(in.end - in.at);
}

#endif
