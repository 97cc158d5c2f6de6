#include "base/wire.h"

#include <limits.h>

void es_wire_put_number(es_buffer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        es_buffer_putc(out, (char)(value | 0x80));
    es_buffer_putc(out, (char)value);
}

void es_wire_put_word(es_buffer *out, uint64_t value)
{
    unsigned char bytes[ES_WORD_SIZE];

    for (int i = ES_WORD_SIZE - 1; i >= 0; i--, value >>= 8)
        bytes[i] = (unsigned char)value;
    es_buffer_append(out, bytes, sizeof bytes);
}

void es_wire_put_part(es_buffer *out, const void *bytes, size_t size)
{
    es_wire_put_number(out, size);
    es_buffer_append(out, bytes, size);
}

void es_wire_put_sparse(es_buffer *out, const void *bytes, size_t size)
{
    const unsigned char *plain = bytes;

    es_wire_put_number(out, size);
    for (size_t start = 0; start < size; start += CHAR_BIT) {
        unsigned char group[1 + CHAR_BIT] = {0};
        size_t length = 1;

        for (size_t i = 0; i < CHAR_BIT && start + i < size; i++) {
            group[length] = plain[start + i];
            group[0] |= (unsigned char)((plain[start + i] != 0) << i);
            length += plain[start + i] != 0;
        }
        es_buffer_append(out, group, length);
    }
}

es_wire es_wire_sparse(es_wire *in, es_arena *arena)
{
    size_t size = es_wire_number(in, es_wire_size(*in) * CHAR_BIT);
    unsigned char *plain = es_arena_alloc(arena, size + CHAR_BIT);

    for (size_t start = 0; start < size; start += CHAR_BIT) {
        unsigned mask = in->at < in->end ? *in->at++ : (unsigned)es_wire_fail(in);

        for (; mask; mask &= mask - 1)
            plain[start + (size_t)__builtin_ctz(mask)] = in->at < in->end ? *in->at++ : (unsigned char)es_wire_fail(in);
    }
    return in->is_damaged ? *in : es_wire_over(plain, size);
}
