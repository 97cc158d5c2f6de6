#include "base/listing.h"

#include <dirent.h>
#include <errno.h>

/* The same for either case. 0 for a name beyond ASCII. */
static uint64_t key_of(const char *name)
{
    uint64_t hash = 0;

    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (*at >= 0x80)
            return 0;
        hash = (hash ^ (*at | 0x20U)) * 0x100000001b3U;
    }
    return hash | (uint64_t)1 << 63;
}

es_listing es_listing_read(es_arena *arena, const char *folder)
{
    DIR *stream = opendir(folder);
    es_listing listing = {0};
    const struct dirent *item;

    if (!stream)
        return listing;
    while ((errno = 0, item = readdir(stream)))
        if (key_of(item->d_name))
            es_map_put_id(arena, &listing.names, key_of(item->d_name), folder);
    if (errno)
        listing = (es_listing){0};
    closedir(stream);
    return listing;
}

bool es_listing_rules_out(const es_listing *listing, const char *name)
{
    uint64_t key = listing->names.count ? key_of(name) : 0;

    return key && !es_map_get_id(&listing->names, key);
}
