/* Stores and finds cached summaries. A record is one run through a body: a key, its work, the summary's digest, the
 * dependencies and the summary. A body in a call cycle has a record for each round. The records of one file's functions
 * form a bundle, so an edit rewrites few bundles. */
#include "analysis/summary_cache.h"

#include "analysis/exec/interpret.h"
#include "analysis/query/premises.h"
#include "analysis/solver/exchange.h"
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
    es_arena *arena, own_arena;
    const es_cache_backend *backend;  /* NULL if it only serves to trade summaries */
    es_exchange *exchange;            /* may be NULL */
    uint32_t process;                 /* 0, or the number of this helper */
    ES_ARRAY(es_exchange *) borrowed; /* those that records point into */
    es_map bundle_by_key;
    ES_ARRAY(bundle *) bundles;
    es_summary_cache_counts counts;
    bool is_distrusted;
};

es_summary_cache *es_summary_cache_open(const es_cache_backend *backend)
{
    es_summary_cache *cache = es_realloc(NULL, sizeof *cache);

    *cache = (es_summary_cache){.arena = &cache->own_arena, .backend = backend};
    return cache;
}

void es_summary_cache_close(es_summary_cache *cache)
{
    ES_EACH(exchange, &cache->borrowed)
        es_exchange_close(*exchange);
    es_arena_free(cache->arena);
    free(cache);
}

es_summary_cache_counts es_summary_cache_count(const es_summary_cache *cache)
{
    return cache->counts;
}

/* ---- Bundles ---- */

static record *add_record(es_summary_cache *cache, bundle *b, es_wire bytes)
{
    record *added = ES_NEW(cache->arena, record);

    *added = (record){.bytes = bytes.at, .size = (uint32_t)es_wire_size(bytes)};
    uint64_t key = es_wire_word(&bytes) | 1;
    record *last = es_map_get_id(&b->by_key, key);
    while (last && last->same_key)
        last = last->same_key;
    if (last)
        last->same_key = added;
    else
        es_map_put_id(cache->arena, &b->by_key, key, added);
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
    b = ES_NEW(cache->arena, bundle);
    *b = (bundle){.key = {XXH3_64bits(file, strlen(file)), analysis->solver->settings_digest}, .end = &b->first};
    es_map_put_id(cache->arena, &cache->bundle_by_key, place, b);
    ES_PUSH(cache->arena, &cache->bundles, b);
    const void *bytes =
        cache->backend ? cache->backend->fetch(cache->backend->context, b->key, cache->arena, &size) : NULL;
    for (es_wire in = es_wire_over(bytes, bytes ? size : 0); in.at < in.end;)
        add_record(cache, b, es_wire_part(&in));
    return b;
}

void es_summary_cache_distrust(es_summary_cache *cache)
{
    cache->is_distrusted = true;
}

void es_summary_cache_store(const es_summary_cache *cache)
{
    es_buffer bytes = {0};

    ES_EACH(each, &cache->bundles) {
        if (!(*each)->has_gained || cache->is_distrusted)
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

/* The summary of a record whose lookups still have the same answers; else NULL. It points into `in`. */
static es_summary *reuse(es_analysis *analysis, es_wire in)
{
    es_wire_word(&in);
    uint64_t work = es_wire_number(&in, UINT64_MAX);
    uint64_t digest = es_wire_word(&in);
    es_wire lookups = es_wire_part(&in);
    if (in.at == in.end || !es_dependencies_hold(analysis, lookups))
        return NULL;
    es_summary *summary = ES_NEW(analysis->summaries, es_summary);
    *summary =
        (es_summary){.work = work, .packed = {in.at, (uint32_t)es_wire_size(in), digest}, .missing = ES_MISSING_ALL};
    return summary;
}

static es_summary *find_stored(es_analysis *analysis, const bundle *b, uint64_t key)
{
    for (record *r = es_map_get_id(&b->by_key, key); r; r = r->same_key) {
        es_summary *summary = reuse(analysis, es_wire_over(r->bytes, r->size));

        if (summary) {
            r->is_used = true;
            return summary;
        }
    }
    return NULL;
}

/* Adds a record to the bundle, and points its summary there. `shared` is its place in the exchange, or NULL. A cache
 * without a backend is never closed, so it cannot keep the exchange open, and makes a copy. */
static void keep(es_summary_cache *cache, bundle *b, es_wire bytes, const void *shared, es_summary *summary)
{
    size_t size = es_wire_size(bytes);
    const char *lasting = shared && cache->backend ? shared : es_arena_copy(cache->arena, bytes.at, size);

    add_record(cache, b, es_wire_over(lasting, size))->is_used = true;
    summary->packed.bytes = lasting + size - summary->packed.size;
    b->has_gained = true;
}

static es_summary *find_shared(es_analysis *analysis, bundle *b, uint64_t key)
{
    es_summary_cache *cache = analysis->solver->cache;
    uint32_t cursor = 0;
    es_wire bytes;

    while (cache->exchange && es_exchange_next(cache->exchange, cache->process, key, &cursor, &bytes)) {
        es_summary *summary = reuse(analysis, bytes);

        if (summary) {
            keep(cache, b, bytes, bytes.at, summary);
            analysis->solver->help.summaries++;
            return summary;
        }
    }
    return NULL;
}

/* What a helper derives after a pattern has been given up would hide that error from the main process. */
static bool may_share(const es_analysis *analysis)
{
    es_error ignored;

    return analysis->solver->cache->exchange && es_rules_verify(es_all_rules(analysis), &ignored);
}

static void record_summary(es_analysis *analysis, bundle *b, uint64_t key, const es_buffer *lookups,
                           es_summary *summary)
{
    es_summary_cache *cache = analysis->solver->cache;
    es_buffer packed = {0};
    es_buffer bytes = {0};

    uint64_t digest = es_summary_pack(summary, &packed);
    es_wire_put_word(&bytes, key);
    es_wire_put_number(&bytes, summary->work);
    es_wire_put_word(&bytes, digest);
    es_wire_put_part(&bytes, lookups->bytes, lookups->size);
    es_buffer_append(&bytes, packed.bytes, packed.size);
    summary->packed = (es_packed){.size = (uint32_t)packed.size, .digest = digest};
    es_wire whole = es_wire_over(bytes.bytes, bytes.size);
    keep(cache, b, whole, may_share(analysis) ? es_exchange_put(cache->exchange, cache->process, whole) : NULL,
         summary);
    es_buffer_free(&packed);
    es_buffer_free(&bytes);
}

static es_summary *interpret(es_analysis *analysis, const es_function *function,
                             const es_calling_context *calling_context)
{
    es_summary *summary = es_interpret(analysis, function, calling_context);

    analysis->solver->derived_work += summary->work;
    return summary;
}

es_summary *es_summary_cache_interpret(es_analysis *analysis, const es_function *function,
                                       const es_calling_context *calling_context)
{
    if (!analysis->solver->cache)
        return interpret(analysis, function, calling_context);
    bundle *b = bundle_of(analysis, function);
    uint64_t key = key_of(function, calling_context);
    es_dependencies dependencies = {0};
    es_summary *summary = find_stored(analysis, b, key);

    if (summary) {
        analysis->solver->cache->counts.reused++;
        return summary;
    }
    analysis->solver->cache->counts.derived++;
    if ((summary = find_shared(analysis, b, key)))
        return summary;
    analysis->dependencies = &dependencies;
    summary = interpret(analysis, function, calling_context);
    analysis->dependencies = NULL;
    if (!dependencies.is_incomplete)
        record_summary(analysis, b, key, &dependencies.lookups, summary);
    es_dependencies_free(&dependencies);
    return summary;
}

/* ---- Helpers ---- */

bool es_summary_cache_knows(const es_analysis *analysis, const es_function *function)
{
    return analysis->solver->cache && es_map_get_id(&bundle_of(analysis, function)->by_key, function->fingerprint | 1);
}

/* A helper cannot fetch them itself, since a connection to a database does not survive a fork. */
static void fetch_all_bundles(const es_analysis *analysis)
{
    ES_EACH(symbol, &analysis->program->symbols)
        ES_EACH(body, &(*symbol)->bodies)
            bundle_of(analysis, body->function);
}

void es_summary_cache_share(es_analysis *analysis, es_exchange *exchange)
{
    if (!analysis->solver->cache) {
        es_summary_cache *own = ES_NEW(analysis->arena, es_summary_cache);

        own->arena = es_arena_child(analysis->arena);
        es_summary_cache_attach(analysis, own);
    }
    es_summary_cache *cache = analysis->solver->cache;

    if (exchange && cache->backend) {
        fetch_all_bundles(analysis);
        ES_PUSH(cache->arena, &cache->borrowed, exchange);
    } else if (!exchange && !cache->backend) {
        es_exchange_close(cache->exchange);
    }
    cache->exchange = exchange;
}

void es_summary_cache_become_helper(es_analysis *analysis, uint32_t number)
{
    analysis->solver->cache->backend = NULL;
    analysis->solver->cache->process = number;
}
