#include "output/document/folders.h"

#include "base/map.h"
#include "base/name.h"

enum { MOST_GROUPS = 10, DEEPEST = 8 };

/* The file's folder, cut to `depth` names. */
static es_name folder_of(const char *file, uint32_t depth)
{
    size_t length = 0;

    for (const char *slash; depth && file[length] && (slash = strchr(file + length + 1, '/')); depth--)
        length = (size_t)(slash - file) + 1;
    return length ? es_intern_n(file, length) : es_intern("./");
}

/* At depth 0, each file is a group. */
static es_file_groups group_at(es_arena *arena, const es_strings *files, uint32_t depth)
{
    es_file_groups groups = {0};
    es_map places = {0}; /* from 1 */

    for (uint32_t i = 0; i < files->count; i++) {
        es_name folder = folder_of(files->items[i], depth);
        uint32_t *place = es_map_ensure(arena, &places, folder, sizeof *place);

        if (!*place || !depth) {
            ES_PUSH(arena, &groups, (es_file_group){0});
            *place = groups.count;
        }
        es_file_group *group = &groups.items[*place - 1];

        group->name = group->members.count ? folder : files->items[i];
        ES_PUSH(arena, &group->members, i);
    }
    return groups;
}

es_file_groups es_group_by_folder(es_arena *arena, const es_strings *files)
{
    es_file_groups groups = group_at(arena, files, 0);

    for (uint32_t depth = DEEPEST; depth && groups.count > MOST_GROUPS; depth--)
        groups = group_at(arena, files, depth);
    return groups;
}
