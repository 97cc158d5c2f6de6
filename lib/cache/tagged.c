#include "cache/tagged.h"

#include "base/digest.h"

typedef struct search {
    es_arena *arena;
    uint64_t tag;
    es_blob found;
} search;

static uint64_t seal_with_tag(const es_stored_row *row, uint64_t tag)
{
    return es_digest_number(es_store_seal(row), tag);
}

void es_tagged_put(es_store *store, es_tagged_key key, es_blob bytes)
{
    es_stored_row row = {.slot = key.slot, .tool = key.tool, .bytes = bytes.text, .size = bytes.size};

    row.seal = seal_with_tag(&row, key.tag);
    if (bytes.size)
        es_store_put(store, &row);
}

static bool take_if_tagged(void *context, const es_stored_row *row)
{
    search *s = context;

    if (row->seal == seal_with_tag(row, s->tag))
        s->found = (es_blob){NULL, memcpy(es_arena_alloc(s->arena, row->size + 1), row->bytes, row->size), row->size};
    return s->found.text != NULL;
}

es_blob es_tagged_find(es_store *store, es_arena *arena, es_tagged_key key)
{
    search s = {.arena = arena, .tag = key.tag};

    es_store_find(store, key.slot, key.tool, take_if_tagged, &s);
    return s.found;
}
