/* GitHub's upload computes the same value, and warns if ours differs: a polynomial hash of the first 100 UTF-16 units
 * from the line's start on, without spaces and tabs, then how many lines so far have had that hash. */
#include "output/ci/line_hash.h"

#include "base/file.h"
#include "base/tree.h"
#include "results/utf8.h"

#include <inttypes.h>

enum { WINDOW = 100, FACTOR = 37, END_OF_FILE = 0xffff, REPLACEMENT = 0xfffd };

static es_numbers units_of(es_arena *arena, es_blob file)
{
    es_numbers units = {0};

    for (size_t at = 0; at < file.size;) {
        uint32_t character = 0;
        size_t length = es_utf8_decode(file.text + at, &character);
        bool ends_crlf = at && file.text[at - 1] == '\r' && file.text[at] == '\n';

        character = length ? character : REPLACEMENT;
        at += length ? length : 1;
        if (character > 0xffff) {
            ES_PUSH(arena, &units, 0xd7c0 + (character >> 10));
            ES_PUSH(arena, &units, 0xdc00 + (character & 0x3ff));
        } else if (character != ' ' && character != '\t' && !ends_crlf) {
            ES_PUSH(arena, &units, character == '\r' ? '\n' : character);
        }
    }
    ES_PUSH(arena, &units, END_OF_FILE);
    return units;
}

static es_strings hash_lines(es_arena *arena, es_blob file)
{
    es_arena scratch = {0};
    es_numbers units = units_of(&scratch, file);
    es_strings hashes = {0};
    es_map counts = {0};

    for (uint32_t start = 0; start < units.count; start++) {
        uint64_t hash = 0;

        if (start && units.items[start - 1] != '\n')
            continue;
        for (uint32_t i = start; i < start + WINDOW; i++)
            hash = hash * FACTOR + (i < units.count ? units.items[i] : 0);
        es_name digits = es_intern_printf("%" PRIx64, hash);
        uint32_t *count = es_map_ensure(&scratch, &counts, digits, sizeof *count);

        ES_PUSH(arena, &hashes, es_arena_printf(arena, "%s:%u", digits, ++*count));
    }
    es_arena_free(&scratch);
    return hashes;
}

const char *es_line_hash(const es_places *places, es_map *files, es_location at)
{
    if (!places->root || !at.file)
        return NULL;
    es_name name = es_intern(at.file);
    bool is_read = es_map_get(files, name);
    es_strings *hashes = es_map_ensure(places->arena, files, name, sizeof *hashes);
    uint32_t line = at.line ? at.line : 1;
    es_error ignored;
    es_blob file;

    if (!is_read &&
        es_tree_read(NULL, places->arena, es_path_join(places->arena, places->root, name), &file, &ignored) &&
        file.text)
        *hashes = hash_lines(places->arena, file);
    return line <= hashes->count ? hashes->items[line - 1] : NULL;
}
