#include "output/document/source.h"

#include "base/file.h"
#include "base/lines.h"

es_strings es_source_lines(es_arena *arena, const char *root, const char *file)
{
    es_error ignored;
    char *text;
    size_t size;

    if (!es_file_read(arena, es_path_join(arena, root, file), &text, &size, &ignored))
        return (es_strings){0};
    for (size_t i = 0; i < size; i++)
        if (!text[i])
            text[i] = ' '; /* as the compiler reads it */
    return es_lines_split(arena, text, size);
}

es_strings es_source_excerpt(const es_strings *lines, const es_definition *definition)
{
    uint32_t first = definition->first_line;
    uint32_t last = definition->end_line;

    if (!first || first > last || last > lines->count)
        return (es_strings){0};
    return (es_strings){.items = lines->items + first - 1, .count = last - first + 1};
}
