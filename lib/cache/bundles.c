#include "cache/bundles.h"

#include "base/digest.h"
#include "cache/store.h"

typedef struct bundle_store {
    es_cache_backend backend;
    es_store *store;
    const char *build;
    uint64_t limit;
} bundle_store;

typedef struct search {
    es_arena *arena;
    const void *bytes;
    size_t size;
} search;

static uint64_t tool_for(const bundle_store *s, es_bundle_key key)
{
    return es_digest_text(key.premises, s->build);
}

static bool take_if_whole(void *context, const es_stored_row *row)
{
    search *s = context;

    if (es_store_seal(row) != row->seal)
        return false;
    s->bytes = es_arena_copy(s->arena, row->bytes, row->size);
    s->size = row->size;
    return true;
}

static const void *fetch(void *context, es_bundle_key key, es_arena *arena, size_t *size)
{
    const bundle_store *s = context;
    search found = {.arena = arena};

    es_store_find(s->store, key.file, tool_for(s, key), take_if_whole, &found);
    *size = found.size;
    return found.bytes;
}

/* Facts cost more to make again, so summaries never displace them. */
static void store(void *context, es_bundle_key key, const void *bytes, size_t size)
{
    const bundle_store *s = context;
    es_stored_row row = {.slot = key.file, .tool = tool_for(s, key), .bytes = bytes, .size = size, .supersedes = true};

    row.seal = es_store_seal(&row);
    if (es_store_size(s->store) + size <= s->limit / 8 * 7)
        es_store_put(s->store, &row);
}

es_cache_backend *es_bundles_open(es_arena *arena, const char *root, const char *build, uint64_t limit)
{
    bundle_store *s = ES_NEW(arena, bundle_store);

    *s = (bundle_store){{fetch, store, s}, es_store_open(arena, root), build, limit};
    return &s->backend;
}

void es_bundles_close(es_cache_backend *backend)
{
    es_store_close(((bundle_store *)backend->context)->store);
}
