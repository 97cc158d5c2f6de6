#include "base/lines.h"

#include "base/file.h"

es_strings es_lines_split(es_arena *arena, char *text, size_t size)
{
    es_strings lines = {0};

    ES_PUSH(arena, &lines, text);
    for (char *at = text; at < text + size; at++) {
        if (*at != '\n' && *at != '\r')
            continue;
        bool is_crlf = at[0] == '\r' && at[1] == '\n';
        *at = '\0';
        at += is_crlf;
        ES_PUSH(arena, &lines, at + 1);
    }
    return lines;
}

es_numbers es_line_starts(es_arena *arena, const char *text, size_t size)
{
    es_numbers starts = {0};

    ES_PUSH(arena, &starts, 0);
    for (uint32_t at = 0; at < size; at++)
        if (text[at] == '\n' || (text[at] == '\r' && (at + 1 == size || text[at + 1] != '\n')))
            ES_PUSH(arena, &starts, at + 1);
    return starts;
}

uint32_t es_line_of(const es_numbers *line_starts, uint32_t offset)
{
    uint32_t low = 0, high = line_starts->count;

    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (line_starts->items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *es_line_at(es_arena *arena, es_map *files, const es_tree *tree, const char *root, const char *file,
                       uint32_t number)
{
    if (!file || !number)
        return NULL;
    bool is_read = es_map_get(files, file);
    es_strings *lines = es_map_ensure(arena, files, file, sizeof *lines);
    es_error ignored;
    es_blob blob;

    if (!is_read && es_tree_read(tree, arena, root ? es_path_join(arena, root, file) : file, &blob, &ignored) &&
        blob.text) {
        *lines = es_lines_split(arena, es_arena_copy(arena, blob.text, blob.size + 1), blob.size);
        if (!*lines->items[lines->count - 1])
            lines->count--;
    }
    return number <= lines->count ? lines->items[number - 1] : NULL;
}
