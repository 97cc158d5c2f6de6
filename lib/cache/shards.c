/* A file is the signature; the tool's and the commands' digests, K and N; each unit's state, size and bytes; and a
 * checksum. Numbers take eight bytes, the highest first. Units are dealt out in turn, as neighbours cost alike. */
#include "cache/shards.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/wire.h"
#include "cache/cache.h"
#include "cache/snapshot.h"

static const char signature[] = "esaudit facts 1\n";

enum { SIGNATURE_SIZE = sizeof signature - 1, LEAST_SIZE = SIGNATURE_SIZE + 5 * ES_WORD_SIZE };

typedef struct reader {
    const es_shard_basis *basis;
    void (*take)(void *context, uint32_t unit, const void *bytes, size_t size);
    void *context;
    es_arena arena;
    es_snapshot *snapshot;
    uint64_t commands;
    uint32_t count; /* N, once a file has been read */
    es_map path_by_number;
} reader;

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

void es_shard_begin(es_buffer *file, const es_shard_basis *basis, es_shard shard)
{
    es_buffer_puts(file, signature);
    es_wire_put_word(file, basis->tool);
    es_wire_put_word(file, digest_commands(basis));
    es_wire_put_word(file, shard.number);
    es_wire_put_word(file, shard.count);
}

void es_shard_add(es_buffer *file, uint64_t state, const es_buffer *facts)
{
    es_wire_put_word(file, state);
    es_wire_put_word(file, state ? facts->size : 0);
    if (state)
        es_buffer_append(file, facts->bytes, facts->size);
}

void es_shard_end(es_buffer *file)
{
    es_wire_put_word(file, XXH3_64bits(file->bytes, file->size));
}

/* ---- Reading ---- */

static bool fail_damaged(const char *path, es_error *err)
{
    return es_error_set(err, "%s is damaged or cut short; extract it again", path);
}

static bool read_head(reader *r, const char *path, es_wire *rest, es_shard *out, es_error *err)
{
    if (es_wire_word(rest) != r->basis->tool)
        return es_error_set(err, "%s was made with another esaudit, libclang or set of compilers; extract it again",
                            path);
    if (es_wire_word(rest) != r->commands)
        return es_error_set(err, "%s is out of date: the list of files or their flags differ; extract it again", path);
    out->number = (uint32_t)es_wire_word(rest);
    out->count = (uint32_t)es_wire_word(rest);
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

static bool read_unit(reader *r, const char *path, es_wire *rest, uint32_t unit, es_error *err)
{
    const es_command *command = &r->basis->commands->units.items[unit];
    uint64_t state = es_wire_word(rest);
    uint64_t size = es_wire_word(rest);

    if (rest->is_damaged || size > es_wire_size(*rest))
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
    es_wire rest = es_wire_over(bytes + SIGNATURE_SIZE, size - SIGNATURE_SIZE - ES_WORD_SIZE);
    es_wire checksum = es_wire_over(rest.end, ES_WORD_SIZE);
    if (es_wire_word(&checksum) != XXH3_64bits(bytes, size - ES_WORD_SIZE))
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
