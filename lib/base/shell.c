#include "base/shell.h"

#include "base/buffer.h"

#include <string.h>

const char *es_shell_quote(es_arena *arena, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=/.,:@%";
    es_buffer quoted = {0};

    if (*word && !word[strspn(word, plain)])
        return word;
    es_buffer_putc(&quoted, '\'');
    for (; *word; word++)
        es_buffer_append(&quoted, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    es_buffer_putc(&quoted, '\'');
    return es_buffer_finish(&quoted, arena);
}
