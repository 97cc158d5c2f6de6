/* Which files a unit reads is known only after its parse. So a row's key is the command alone, and its seal includes
 * the "state": a digest of the input files that the row lists. A row is current when the seal matches their state
 * now. */
#include "cache/cache.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/observed.h"
#include "cache/store.h"
#include "ir/stored.h"

struct es_cache {
    const char *root;
    uint64_t tool;
    es_store *store;
    es_snapshot *snapshot;
};

es_cache *es_cache_open(es_arena *arena, const es_project *project, uint64_t tool)
{
    es_cache *cache = ES_NEW(arena, es_cache);
    const char *root = project->root;

    *cache = (es_cache){root, tool, es_store_open(arena, root), es_snapshot_new(arena, root, project->overlay, NULL)};
    return cache;
}

void es_cache_set_overlay(es_cache *cache, es_arena *arena, const es_overlay *overlay)
{
    cache->snapshot = es_snapshot_new(arena, cache->root, overlay, NULL);
}

void es_cache_close(es_cache *cache)
{
    es_store_close(cache->store);
}

void es_cache_prune(es_cache *cache, uint64_t limit)
{
    es_store_prune(cache->store, limit);
}

/* `-I/home/me/shop/src` and `-I/ci/shop/src` are the same flag in their checkouts. */
static uint64_t digest_without_root(uint64_t digest, const char *root, const char *text)
{
    size_t length = strlen(root);
    const char *rest = text;

    for (const char *at = text; (at = strstr(at, root));) {
        if ((at == text || strchr("=\"", at[-1])) && (!at[length] || strchr("/\"", at[length]))) {
            digest = XXH3_64bits_withSeed(rest, (size_t)(at - rest), digest);
            rest = at + length;
        }
        at += length;
    }
    return es_digest_text(digest, rest);
}

uint64_t es_cache_command_digest(const char *root, const es_command *command)
{
    uint64_t digest = digest_without_root(es_digest_text(0, command->name), root, command->directory);

    ES_EACH(flag, &command->flags)
        digest = digest_without_root(digest, root, *flag);
    ES_EACH(at, &command->templates)
        digest = es_digest_number(es_digest_number(es_digest_text(digest, at->file), at->line), at->column);
    return digest;
}

/* A stored unit begins with a checksum of the rest, which es_stored_open verifies. So the seal needs only its start. */
static uint64_t seal_of(const es_stored_row *row, uint64_t state)
{
    enum { SEALED_BYTES = 64 };
    es_stored_row start = *row;

    start.size = row->size < SEALED_BYTES ? row->size : SEALED_BYTES;
    return es_digest_number(es_store_seal(&start), state);
}

typedef struct search {
    es_cache *cache;
    const es_command *command;
    es_buffer *out;
    uint64_t state;
} search;

uint64_t es_cache_state_now(es_snapshot *snapshot, const es_command *command, const void *bytes, size_t size)
{
    es_arena scratch = {0};
    es_error ignored;
    es_stored stored;
    es_inputs_state state = {0};

    if (es_stored_open(&scratch, bytes, size, &stored, &ignored))
        state = es_snapshot_state(snapshot, command, &stored.head.inputs);
    es_arena_free(&scratch);
    return state.is_readable ? state.digest | 1 : 0;
}

static bool take_if_current(void *context, const es_stored_row *row)
{
    search *s = context;

    s->state = es_cache_state_now(s->cache->snapshot, s->command, row->bytes, row->size);
    bool is_current = s->state && seal_of(row, s->state) == row->seal;
    if (is_current)
        es_buffer_append(s->out, row->bytes, row->size);
    return is_current;
}

uint64_t es_cache_get(es_cache *cache, const es_command *command, es_buffer *out)
{
    uint64_t slot = es_cache_command_digest(cache->root, command);
    search s = {cache, command, out, 0};

    return es_store_find(cache->store, slot, cache->tool, take_if_current, &s) ? s.state : 0;
}

uint64_t es_cache_state(const es_project *project, const es_command *command, const es_unit *unit,
                        struct timespec started)
{
    es_arena scratch = {0};
    es_snapshot *snapshot = es_snapshot_new(&scratch, project->root, project->overlay, &started);
    es_inputs_state state = es_snapshot_state(snapshot, command, &unit->inputs);
    bool may_lack_unnamed_header = unit->errors.count && state.has_computed_include;

    es_arena_free(&scratch);
    return state.is_readable && !state.is_recent && !may_lack_unnamed_header ? state.digest | 1 : 0;
}

void es_cache_put(es_cache *cache, const es_command *command, uint64_t state, const void *bytes, size_t size)
{
    es_stored_row row = {
        .slot = es_cache_command_digest(cache->root, command), .tool = cache->tool, .bytes = bytes, .size = size};

    if (es_observed_is_kept() && (!state || es_cache_state_now(cache->snapshot, command, bytes, size) != state))
        es_observed_spoil();
    if (!state)
        return;
    row.seal = seal_of(&row, state);
    es_store_put(cache->store, &row);
}
