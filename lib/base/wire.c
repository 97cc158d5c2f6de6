#include "base/wire.h"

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
