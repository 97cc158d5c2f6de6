#include "output/ci/places.h"

#include "base/file.h"
#include "base/lines.h"
#include "base/text.h"
#include "results/utf8.h"

es_places es_places_make(es_arena *arena, const char *root)
{
    es_places places = {.arena = arena, .root = root, .top = root};

    for (const char *folder = root; folder && strlen(folder) > 1; folder = es_path_folder(arena, folder)) {
        if (es_file_exists(es_path_join(arena, folder, ".git"))) {
            places.top = folder;
            break;
        }
    }
    return places;
}

const char *es_places_path(const es_places *places, const char *file)
{
    return file && places->root ? es_path_relative(places->top, es_path_join(places->arena, places->root, file)) : file;
}

/* A byte that is not UTF-8 counts as a character, and a byte order mark as none. */
static uint32_t count_characters(const char *text, size_t size)
{
    uint32_t count = 0;

    for (size_t offset = 0; offset < size;) {
        uint32_t character;
        size_t length = es_utf8_decode(text + offset, &character);

        count += offset || character != 0xfeff;
        offset += length ? length : 1;
    }
    return count;
}

es_region es_places_find(es_places *places, es_location at, const char *code)
{
    uint32_t column = at.column ? at.column : 1;
    es_region place = {es_places_path(places, at.file), at.line ? at.line : 1, column, column + 1};
    const char *line =
        places->root ? es_line_at(places->arena, &places->sources, NULL, places->root, at.file, at.line) : NULL;
    size_t end = line ? strlen(line) : 0;
    size_t start = column - 1;

    if (start >= end)
        return place;
    if (code && *code && strlen(code) < end - start && es_has_prefix(line + start, code))
        end = start + strlen(code);
    place.column = count_characters(line, start) + 1;
    place.end_column = count_characters(line, end) + 1;
    return place;
}
