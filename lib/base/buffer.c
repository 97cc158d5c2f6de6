#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Makes room for `size` more bytes and a NUL, and returns where they go. */
static inline char *reserve(es_buffer *buffer, size_t size)
{
    if (!buffer->bytes || buffer->size + size >= buffer->room) {
        buffer->room = (buffer->size + size) * 2 + 64;
        buffer->bytes = es_realloc(buffer->bytes, buffer->room);
    }
    return buffer->bytes + buffer->size;
}

void es_buffer_append(es_buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(reserve(buffer, size), bytes, size);
    buffer->size += size;
}

void es_buffer_puts(es_buffer *buffer, const char *text)
{
    es_buffer_append(buffer, text, strlen(text));
}

void es_buffer_putc(es_buffer *buffer, char byte)
{
    *reserve(buffer, 1) = byte;
    buffer->size++;
}

void es_buffer_printf(es_buffer *buffer, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(reserve(buffer, size), size + 1, format, arguments);
    va_end(arguments);
    buffer->size += size;
}

const char *es_buffer_text(es_buffer *buffer)
{
    *reserve(buffer, 0) = '\0';
    return buffer->bytes;
}

char *es_buffer_finish(es_buffer *buffer, es_arena *arena)
{
    char *text = es_arena_strndup(arena, buffer->bytes, buffer->size);

    es_buffer_free(buffer);
    return text;
}

void es_buffer_free(es_buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (es_buffer){0};
}

char *es_join_texts(es_arena *arena, const char *const *texts, size_t count, const char *separator)
{
    es_buffer joined = {0};

    for (size_t i = 0; i < count; i++)
        es_buffer_printf(&joined, "%s%s", i ? separator : "", texts[i]);
    return es_buffer_finish(&joined, arena);
}
