#include "project/wildcard.h"

#include "base/file.h"

#include <dirent.h>
#include <fnmatch.h>

static void expand(es_arena *arena, const char *folder, const char *pattern, es_strings *out)
{
    if (!*pattern) {
        ES_PUSH(arena, out, folder);
        return;
    }
    size_t length = strcspn(pattern, "/");
    const char *component = es_arena_strndup(arena, pattern, length);
    DIR *listing = opendir(folder);
    es_strings matches = {0};

    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (fnmatch(component, entry->d_name, FNM_PERIOD) == 0)
            ES_PUSH(arena, &matches, es_path_join(arena, folder, entry->d_name));
    closedir(listing);
    ES_SORT(&matches, es_compare_texts);
    ES_EACH(match, &matches)
        expand(arena, *match, pattern + length + (pattern[length] == '/'), out);
}

es_strings es_wildcard_expand(es_arena *arena, const char *folder, const char *pattern)
{
    es_strings found = {0};

    expand(arena, folder, pattern, &found);
    return found;
}
