#include "output/document/excerpt.h"

#include "base/buffer.h"
#include "base/file.h"

es_strings es_lines_read(es_arena *arena, const char *path)
{
    es_strings lines = {0};
    es_error ignored;
    char *text;
    size_t size;

    if (!es_file_read(arena, path, &text, &size, &ignored))
        return lines;
    ES_PUSH(arena, &lines, text);
    for (char *at = text; at < text + size; at++) {
        if (!*at) {
            *at = ' '; /* as the compiler reads it */
        } else if (*at == '\n' || *at == '\r') {
            bool is_pair = at[0] == '\r' && at[1] == '\n';

            *at = '\0';
            at += is_pair;
            ES_PUSH(arena, &lines, at + 1);
        }
    }
    return lines;
}

const char *es_lines_excerpt(es_arena *arena, const es_strings *lines, uint32_t first, uint32_t last)
{
    es_buffer text = {0};

    if (!first || first > last || last > lines->count)
        return NULL;
    for (uint32_t line = first; line <= last; line++)
        es_buffer_printf(&text, "%s%s", lines->items[line - 1], line < last ? "\n" : "");
    return es_buffer_finish(&text, arena);
}
