/* A file is the signature; the tool's and the commands' digests, K and N; each unit's state, size and bytes; and a
 * checksum. Numbers take eight bytes, the highest first. Units are dealt out in turn, as neighbours cost alike. */
#include "cache/shards.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/map.h"
#include "cache/cache.h"
#include "cache/snapshot.h"

static const char signature[] = "esaudit facts 1\n";

enum { SIGNATURE_SIZE = sizeof signature - 1, NUMBER_SIZE = 8, LEAST_SIZE = SIGNATURE_SIZE + 5 * NUMBER_SIZE };

typedef struct reader {
    const es_shard_basis *basis;
    void (*take)(void *context, uint32_t unit, const void *bytes, size_t size);
    void *context;
    es_arena arena;
    es_snapshot *snapshot;
    uint64_t commands;
    uint32_t count; /* N, once a file has told it */
    es_map path_by_number;
} reader;

typedef struct span {
    const char *at, *end;
} span;

bool es_shard_has(es_shard shard, uint32_t unit)
{
    return !shard.count || unit % shard.count == shard.number - 1;
}

static uint64_t digest_commands(const es_shard_basis *basis)
{
    uint64_t digest = 0;

    ES_EACH(command, &basis->commands->units)
        digest = es_digest_number(digest, es_cache_command_digest(basis->project->root, command));
    return digest;
}

/* ---- Writing ---- */

static void put_number(es_buffer *file, uint64_t number)
{
    XXH64_canonical_t bytes;

    XXH64_canonicalFromHash(&bytes, number);
    es_buffer_append(file, &bytes, sizeof bytes);
}

void es_shard_begin(es_buffer *file, const es_shard_basis *basis, es_shard shard)
{
    es_buffer_puts(file, signature);
    put_number(file, basis->tool);
    put_number(file, digest_commands(basis));
    put_number(file, shard.number);
    put_number(file, shard.count);
}

void es_shard_add(es_buffer *file, uint64_t state, const es_buffer *facts)
{
    put_number(file, state);
    put_number(file, state ? facts->size : 0);
    if (state)
        es_buffer_append(file, facts->bytes, facts->size);
}

void es_shard_end(es_buffer *file)
{
    put_number(file, XXH3_64bits(file->bytes, file->size));
}

/* ---- Reading ---- */

/* Past the end it gives the largest number, which no size can be. */
static uint64_t get_number(span *rest)
{
    XXH64_canonical_t bytes;

    if (rest->end - rest->at < NUMBER_SIZE)
        return UINT64_MAX;
    memcpy(&bytes, rest->at, sizeof bytes);
    rest->at += sizeof bytes;
    return XXH64_hashFromCanonical(&bytes);
}

static bool fail_damaged(const char *path, es_error *err)
{
    return es_error_set(err, "%s is damaged or cut short; extract it again", path);
}

static bool read_head(reader *r, const char *path, span *rest, es_shard *out, es_error *err)
{
    if (get_number(rest) != r->basis->tool)
        return es_error_set(err, "%s was made with another esaudit, libclang or set of compilers; extract it again",
                            path);
    if (get_number(rest) != r->commands)
        return es_error_set(err, "%s is out of date: the list of files or their flags differ; extract it again", path);
    out->number = (uint32_t)get_number(rest);
    out->count = (uint32_t)get_number(rest);
    if (!out->number || out->number > out->count)
        return fail_damaged(path, err);
    if (r->count && r->count != out->count)
        return es_error_set(err, "%s is one of %u shards, but the files before it are of %u", path, out->count,
                            r->count);
    const char *twin = es_map_get_id(&r->path_by_number, out->number);
    if (twin)
        return es_error_set(err, "shard %u/%u is given twice: %s and %s", out->number, out->count, twin, path);
    r->count = out->count;
    es_map_put_id(&r->arena, &r->path_by_number, out->number, path);
    return true;
}

static bool read_unit(reader *r, const char *path, span *rest, uint32_t unit, es_error *err)
{
    const es_command *command = &r->basis->commands->units.items[unit];
    uint64_t state = get_number(rest);
    uint64_t size = get_number(rest);

    if (size > (uint64_t)(rest->end - rest->at))
        return fail_damaged(path, err);
    if (state && es_cache_state_now(r->snapshot, command, rest->at, size) != state)
        return es_error_set(err, "%s is out of date: %s, or a file that it includes, differs; extract it again", path,
                            command->name);
    if (state)
        r->take(r->context, unit, rest->at, size);
    rest->at += size;
    return true;
}

static bool read_shard(reader *r, es_arena *scratch, const char *path, es_error *err)
{
    es_shard shard = {0};
    char *bytes;
    size_t size;

    if (!es_file_read_up_to(scratch, path, (size_t)ES_LARGEST_SHARD_MIB << 20, &bytes, &size, err))
        return false;
    if (strncmp(bytes, signature, SIGNATURE_SIZE) != 0)
        return es_error_set(err, "%s is not a file that `esaudit extract` wrote", path);
    if (size < LEAST_SIZE)
        return fail_damaged(path, err);
    span rest = {bytes + SIGNATURE_SIZE, bytes + size - NUMBER_SIZE};
    if (get_number(&(span){rest.end, bytes + size}) != XXH3_64bits(bytes, size - NUMBER_SIZE))
        return fail_damaged(path, err);
    if (!read_head(r, path, &rest, &shard, err))
        return false;
    for (uint32_t unit = 0; unit < r->basis->commands->units.count; unit++)
        if (es_shard_has(shard, unit) && !read_unit(r, path, &rest, unit, err))
            return false;
    return true;
}

bool es_shards_read(const es_shard_basis *basis, const es_strings *paths,
                    void (*take)(void *context, uint32_t unit, const void *bytes, size_t size), void *context,
                    es_error *err)
{
    reader r = {.basis = basis, .take = take, .context = context, .commands = digest_commands(basis)};
    bool ok = true;

    r.snapshot = es_snapshot_new(&r.arena, basis->project->root, basis->project->overlay, NULL);
    for (uint32_t i = 0; ok && i < paths->count; i++) {
        es_arena scratch = {0};

        ok = read_shard(&r, &scratch, paths->items[i], err);
        es_arena_free(&scratch);
    }
    for (uint32_t number = 1; ok && number <= r.count; number++)
        if (!es_map_get_id(&r.path_by_number, number))
            ok = es_error_set(err, "shard %u/%u is missing; give each shard's file with --facts", number, r.count);
    es_arena_free(&r.arena);
    return ok;
}
