/* Growing text or bytes. A zeroed buffer is empty; its owner calls es_buffer_free. */
#ifndef ES_BASE_BUFFER_H
#define ES_BASE_BUFFER_H

#include "base/arena.h"

typedef struct es_buffer {
    char *bytes;
    size_t size;
    size_t room;
} es_buffer;

void es_buffer_append(es_buffer *buffer, const void *bytes, size_t size);
void es_buffer_puts(es_buffer *buffer, const char *text);
void es_buffer_putc(es_buffer *buffer, char byte);
void es_buffer_printf(es_buffer *buffer, const char *format, ...) ES_PRINTF(2, 3);

/* The contents, NUL-terminated, valid until the next change. Never NULL. */
const char *es_buffer_text(es_buffer *buffer);

/* Copies the text into `arena` and frees the buffer. */
char *es_buffer_finish(es_buffer *buffer, es_arena *arena);
void es_buffer_free(es_buffer *buffer);

char *es_join_texts(es_arena *arena, const char *const *texts, size_t count, const char *separator);

#endif
