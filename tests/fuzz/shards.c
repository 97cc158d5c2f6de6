/* A shard's file with a good checksum. The input is used twice: as all that follows the digests, and as the content of
 * the one unit, sealed and with the state that its inputs have. */
#include "cache/shards.h"

#include "base/wire.h"
#include "cache/cache.h"
#include "harness.h"
#include "ir/stored.h"

static void take(void *context, uint32_t unit, const void *bytes, size_t size)
{
    es_error err;

    require(unit == 0 && es_ir_is_intact(bytes, size, &err), "only whole facts of a known unit are handed over");
    ++*(unsigned *)context;
}

/* Frees the file, and returns how many units it gave. */
static unsigned read_back(es_arena *arena, const es_shard_basis *basis, es_buffer *file)
{
    es_strings paths = {0};
    unsigned taken = 0;
    es_error err;

    es_shard_end(file);
    serve((es_blob){"shard", file->bytes, file->size});
    ES_PUSH(arena, &paths, "shard");
    bool ok = es_shards_read(basis, &paths, take, &taken, &err);
    serve((es_blob){0});
    es_buffer_free(file);
    return ok ? taken : 0;
}

void fuzz(es_arena *arena, const char *text, size_t size)
{
    es_overlay sources = {0};
    es_project project = {.root = "/nonexistent", .working = "/nonexistent", .overlay = &sources};
    es_command command = {.name = es_intern("a.cpp"), .file = "/nonexistent/a.cpp", .directory = project.root};
    es_commands commands = {.units = {&command, 1, 1}};
    es_shard_basis basis = {&project, &commands, 1};
    es_buffer file = {0};

    es_overlay_add(arena, &sources, (es_blob){command.file, text, size});
    es_shard_begin(&file, &basis, (es_shard){1, 1});
    file.size -= (size_t)2 * ES_WORD_SIZE;
    es_buffer_append(&file, text, size);
    read_back(arena, &basis, &file);

    es_blob facts = seal_facts(arena, text, size);
    uint64_t state =
        es_cache_state_now(es_snapshot_new(arena, project.root, &sources, NULL), &command, facts.text, facts.size);
    es_shard_begin(&file, &basis, (es_shard){1, 1});
    es_shard_add(&file, state, &(es_buffer){.bytes = (char *)facts.text, .size = facts.size});
    require(read_back(arena, &basis, &file) == (state != 0), "a shard that is up to date gives its unit");
}
