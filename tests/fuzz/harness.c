#include "harness.h"

#include "base/file.h"
#include "base/limits.h"
#include "base/wire.h"
#include "ir/stored.h"

#include <stdio.h>
#include <xxhash.h>

static es_blob served;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    es_arena arena = {0};

    fuzz(&arena, es_arena_strndup(&arena, (const char *)data, size), size);
    served = (es_blob){0};
    es_arena_free(&arena);
    return 0;
}

void require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s\n", promise);
    abort();
}

void serve(es_blob file)
{
    served = file;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap picks these names */
bool __wrap_es_file_read_up_to(es_arena *arena, const char *path, size_t most, char **text, size_t *size,
                               es_error *err);
bool __wrap_es_file_read(es_arena *arena, const char *path, char **text, size_t *size, es_error *err);

bool __wrap_es_file_read_up_to(es_arena *arena, const char *path, size_t most, char **text, size_t *size, es_error *err)
{
    const char *slash = strrchr(path, '/');

    if (!served.path || strcmp(slash ? slash + 1 : path, served.path) != 0 || served.size > most)
        return es_error_set(err, "cannot read %s", path);
    *text = es_arena_strndup(arena, served.text, served.size);
    if (size)
        *size = served.size;
    return true;
}

bool __wrap_es_file_read(es_arena *arena, const char *path, char **text, size_t *size, es_error *err)
{
    return __wrap_es_file_read_up_to(arena, path, ES_LARGEST_FILE, text, size, err);
}
/* NOLINTEND(bugprone-reserved-identifier) */

es_strings split_at_nuls(es_arena *arena, const char *text, size_t size)
{
    es_strings parts = {0};

    for (const char *at = text; at <= text + size; at += strlen(at) + 1)
        ES_PUSH(arena, &parts, es_arena_strdup(arena, at));
    return parts;
}

es_blob seal_facts(es_arena *arena, const char *content, size_t size)
{
    enum { MAGIC_SIZE = 8 };
    es_buffer facts = {0};

    es_ir_store(&(es_unit){0}, &facts);
    facts.size = MAGIC_SIZE;
    es_wire_put_word(&facts, XXH3_64bits(content, size));
    es_buffer_append(&facts, content, size);
    es_blob sealed = {.text = es_arena_copy(arena, facts.bytes, facts.size), .size = facts.size};
    es_buffer_free(&facts);
    return sealed;
}
