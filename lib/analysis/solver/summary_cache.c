/* Stores and finds cached summaries. A record is one run through a body: a key, its work, the summary's digest, the
 * dependencies and the summary. A body in a call cycle has a record for each round. The records of one file's functions
 * form a bundle, so an edit rewrites few bundles. */
#include "analysis/summary_cache.h"

#include "analysis/exec/interpret.h"
#include "analysis/query/premises.h"
#include "analysis/solver/replay.h"
#include "analysis/summary/packed.h"

#include <xxhash.h>

typedef struct record {
    const unsigned char *bytes;
    uint32_t size;
    bool is_used;
    struct record *same_key; /* the next with the same key */
    struct record *next;     /* in the bundle */
} record;

typedef struct bundle {
    es_bundle_key key;
    record *first, **end;
    es_map by_key;
    bool has_gained;
} bundle;

struct es_summary_cache {
    es_arena arena;
    const es_cache_backend *backend;
    es_map bundle_by_key;
    ES_ARRAY(bundle *) bundles;
    es_summary_cache_counts counts;
};

es_summary_cache *es_summary_cache_open(const es_cache_backend *backend)
{
    es_summary_cache *cache = es_realloc(NULL, sizeof *cache);

    *cache = (es_summary_cache){.backend = backend};
    return cache;
}

void es_summary_cache_close(es_summary_cache *cache)
{
    es_arena_free(&cache->arena);
    free(cache);
}

es_summary_cache_counts es_summary_cache_count(const es_summary_cache *cache)
{
    return cache->counts;
}

/* ---- Bundles ---- */

static record *add_record(es_summary_cache *cache, bundle *b, es_wire bytes)
{
    record *added = ES_NEW(&cache->arena, record);

    *added = (record){.bytes = bytes.at, .size = (uint32_t)es_wire_size(bytes)};
    uint64_t key = es_wire_word(&bytes) | 1;
    record *last = es_map_get_id(&b->by_key, key);
    while (last && last->same_key)
        last = last->same_key;
    if (last)
        last->same_key = added;
    else
        es_map_put_id(&cache->arena, &b->by_key, key, added);
    *b->end = added;
    b->end = &added->next;
    return added;
}

static bundle *bundle_of(const es_analysis *analysis, const es_function *function)
{
    es_summary_cache *cache = analysis->solver->cache;
    es_name file = function->sites.count && function->sites.items[0].at.file ? function->sites.items[0].at.file : "";
    uint64_t place = es_stir(analysis->solver->settings_digest, (uintptr_t)file) | 1;
    bundle *b = es_map_get_id(&cache->bundle_by_key, place);
    size_t size = 0;

    if (b)
        return b;
    b = ES_NEW(&cache->arena, bundle);
    *b = (bundle){.key = {XXH3_64bits(file, strlen(file)), analysis->solver->settings_digest}, .end = &b->first};
    es_map_put_id(&cache->arena, &cache->bundle_by_key, place, b);
    ES_PUSH(&cache->arena, &cache->bundles, b);
    const void *bytes = cache->backend->fetch(cache->backend->context, b->key, &cache->arena, &size);
    for (es_wire in = es_wire_over(bytes, bytes ? size : 0); in.at < in.end;)
        add_record(cache, b, es_wire_part(&in));
    return b;
}

void es_summary_cache_store(const es_summary_cache *cache)
{
    es_buffer bytes = {0};

    ES_EACH(each, &cache->bundles) {
        if (!(*each)->has_gained)
            continue;
        bytes.size = 0;
        for (const record *r = (*each)->first; r; r = r->next)
            if (r->is_used)
                es_wire_put_part(&bytes, r->bytes, r->size);
        cache->backend->store(cache->backend->context, (*each)->key, bytes.bytes, bytes.size);
    }
    es_buffer_free(&bytes);
}

/* ---- Records ---- */

void es_summary_cache_attach(es_analysis *analysis, es_summary_cache *cache)
{
    analysis->solver->cache = cache;
    analysis->solver->settings_digest = es_settings_digest(analysis);
}

static uint64_t key_of(const es_function *function, const es_calling_context *calling_context)
{
    es_buffer bytes = {0};

    if (!calling_context->count)
        return function->fingerprint;
    es_context_pack(calling_context, &bytes);
    uint64_t key = XXH3_64bits_withSeed(bytes.bytes, bytes.size, function->fingerprint) | 1;
    es_buffer_free(&bytes);
    return key;
}

static es_summary *reuse(es_analysis *analysis, record *r)
{
    es_wire in = es_wire_over(r->bytes, r->size);

    es_wire_word(&in);
    uint64_t work = es_wire_number(&in, UINT64_MAX);
    uint64_t digest = es_wire_word(&in);
    es_wire lookups = es_wire_part(&in);
    if (in.at == in.end || !es_dependencies_hold(analysis, lookups))
        return NULL;
    es_summary *summary = ES_NEW(analysis->summaries, es_summary);
    *summary =
        (es_summary){.work = work, .packed = {in.at, (uint32_t)es_wire_size(in), digest}, .missing = ES_MISSING_ALL};
    r->is_used = true;
    return summary;
}

static void record_summary(es_summary_cache *cache, bundle *b, uint64_t key, const es_buffer *lookups,
                           es_summary *summary)
{
    es_buffer packed = {0};
    es_buffer bytes = {0};

    uint64_t digest = es_summary_pack(summary, &packed);
    es_wire_put_word(&bytes, key);
    es_wire_put_number(&bytes, summary->work);
    es_wire_put_word(&bytes, digest);
    es_wire_put_part(&bytes, lookups->bytes, lookups->size);
    es_buffer_append(&bytes, packed.bytes, packed.size);
    const char *lasting = es_arena_copy(&cache->arena, bytes.bytes, bytes.size);
    add_record(cache, b, es_wire_over(lasting, bytes.size))->is_used = true;
    summary->packed = (es_packed){lasting + bytes.size - packed.size, (uint32_t)packed.size, digest};
    b->has_gained = true;
    es_buffer_free(&packed);
    es_buffer_free(&bytes);
}

es_summary *es_summary_cache_interpret(es_analysis *analysis, const es_function *function,
                                       const es_calling_context *calling_context)
{
    if (!analysis->solver->cache)
        return es_interpret(analysis, function, calling_context);
    bundle *b = bundle_of(analysis, function);
    uint64_t key = key_of(function, calling_context);
    es_dependencies dependencies = {0};
    es_summary *summary;

    for (record *r = es_map_get_id(&b->by_key, key); r; r = r->same_key) {
        if ((summary = reuse(analysis, r))) {
            analysis->solver->cache->counts.reused++;
            return summary;
        }
    }
    analysis->dependencies = &dependencies;
    summary = es_interpret(analysis, function, calling_context);
    analysis->dependencies = NULL;
    analysis->solver->cache->counts.derived++;
    if (!dependencies.is_incomplete)
        record_summary(analysis->solver->cache, b, key, &dependencies.lookups, summary);
    es_dependencies_free(&dependencies);
    return summary;
}
