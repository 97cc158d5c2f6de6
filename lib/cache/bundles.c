#include "cache/bundles.h"

#include "base/digest.h"
#include "cache/store.h"

typedef struct cupboard {
    es_cache_backend backend;
    es_store *store;
    const char *build;
    uint64_t limit;
} cupboard;

typedef struct search {
    es_arena *arena;
    const void *bytes;
    size_t size;
} search;

static uint64_t tool_for(const cupboard *c, es_bundle_key key)
{
    return es_digest_text(key.premises, c->build);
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
    const cupboard *c = context;
    search s = {.arena = arena};

    es_store_find(c->store, key.file, tool_for(c, key), take_if_whole, &s);
    *size = s.size;
    return s.bytes;
}

/* Facts cost more to make again, so summaries never displace them. */
static void store(void *context, es_bundle_key key, const void *bytes, size_t size)
{
    const cupboard *c = context;
    es_stored_row row = {.slot = key.file, .tool = tool_for(c, key), .bytes = bytes, .size = size, .supersedes = true};

    row.seal = es_store_seal(&row);
    if (es_store_size(c->store) + size <= c->limit / 8 * 7)
        es_store_put(c->store, &row);
}

es_cache_backend *es_bundles_open(es_arena *arena, const char *root, const char *build, uint64_t limit)
{
    cupboard *c = ES_NEW(arena, cupboard);

    *c = (cupboard){{fetch, store, c}, es_store_open(arena, root), build, limit};
    return &c->backend;
}

void es_bundles_close(es_cache_backend *backend)
{
    es_store_close(((cupboard *)backend->context)->store);
}
