/* Which files a unit reads is known only after its parse. So a row's key is the command alone, and its seal includes
 * the "state": a digest of the input files that the row lists. A row is current when the seal matches their state
 * now. */
#include "cache/cache.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/observed.h"
#include "base/wire.h"
#include "cache/tagged.h"
#include "ir/stored.h"

struct es_cache {
    const char *root;
    uint64_t tool;
    es_store *store;
    es_snapshot *snapshot;
    es_arena *arena;
    es_map kept_texts; /* by a digest of name and content */
};

es_cache *es_cache_open(es_arena *arena, const es_project *project, uint64_t tool)
{
    es_cache *cache = ES_NEW(arena, es_cache);
    const char *root = project->root;

    *cache = (es_cache){root,  tool, es_store_open(arena, root), es_snapshot_new(arena, root, project->overlay, NULL),
                        arena, {0}};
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
    return command->templates.count ? es_digest_number(digest, command->templates_digest) : digest;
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

static uint64_t state_in(es_snapshot *snapshot, const es_command *command, const es_names *inputs)
{
    es_inputs_state state = es_snapshot_state(snapshot, command, inputs, NULL);

    return state.is_readable ? state.digest | 1 : 0;
}

uint64_t es_cache_current_state(es_cache *cache, const es_command *command, const es_names *inputs)
{
    return state_in(cache->snapshot, command, inputs);
}

uint64_t es_cache_state_now(es_snapshot *snapshot, const es_command *command, const void *bytes, size_t size)
{
    es_arena scratch = {0};
    es_error ignored;
    es_stored stored;
    uint64_t state =
        es_stored_open(&scratch, bytes, size, &stored, &ignored) ? state_in(snapshot, command, &stored.head.inputs) : 0;

    es_arena_free(&scratch);
    return state;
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
    es_inputs_state state = es_snapshot_state(snapshot, command, &unit->inputs, NULL);
    bool may_lack_unnamed_header = false;

    ES_EACH(error, &unit->errors)
        may_lack_unnamed_header |= state.has_computed_include && strstr(error->message, "file not found");
    es_arena_free(&scratch);
    return state.is_readable && !state.is_recent && !may_lack_unnamed_header ? state.digest | 1 : 0;
}

es_blob es_cache_text(es_cache *cache, es_arena *arena, es_name input)
{
    return es_snapshot_text(cache->snapshot, arena, input);
}

/* ---- What a unit was made from ---- */

/* Each unit has a row with the digests of its inputs' contents, and each of the project's files one with its text. */
static es_tagged_key key_of_contents(const es_cache *cache, const es_command *command, uint64_t seal)
{
    return (es_tagged_key){es_digest_text(es_cache_command_digest(cache->root, command), "contents"), cache->tool,
                           seal};
}

static es_tagged_key key_of_text(const es_cache *cache, es_name file, uint64_t content)
{
    return (es_tagged_key){es_digest_text(es_digest_text(0, file), "text"), cache->tool, content};
}

es_blob es_cache_old_text(es_cache *cache, es_arena *arena, es_changed_file changed)
{
    return es_tagged_find(cache->store, arena, key_of_text(cache, changed.file, changed.old_content));
}

static void keep_text(es_cache *cache, es_name input, uint64_t content)
{
    es_tagged_key key = key_of_text(cache, input, content);
    uint64_t version = es_digest_number(key.slot, content) | 1;
    es_arena scratch = {0};

    if (es_map_get_id(&cache->kept_texts, version))
        return;
    es_map_put_id(cache->arena, &cache->kept_texts, version, cache);
    if (!es_tagged_find(cache->store, &scratch, key).text)
        es_tagged_put(cache->store, key, es_cache_text(cache, &scratch, input));
    es_arena_free(&scratch);
}

static void keep_inputs(es_cache *cache, const es_command *command, uint64_t seal, const es_names *inputs)
{
    es_buffer contents = {0};

    ES_EACH(input, inputs) {
        uint64_t content = es_snapshot_content(cache->snapshot, *input);

        es_wire_put_word(&contents, content);
        if (**input != '/')
            keep_text(cache, *input, content);
    }
    es_tagged_put(cache->store, key_of_contents(cache, command, seal), (es_blob){NULL, contents.bytes, contents.size});
    es_buffer_free(&contents);
}

void es_cache_put(es_cache *cache, const es_command *command, uint64_t state, const void *bytes, size_t size)
{
    es_stored_row row = {
        .slot = es_cache_command_digest(cache->root, command), .tool = cache->tool, .bytes = bytes, .size = size};
    es_arena scratch = {0};
    es_error ignored;
    es_stored stored;
    bool is_current = state && es_stored_open(&scratch, bytes, size, &stored, &ignored) &&
                      es_cache_current_state(cache, command, &stored.head.inputs) == state;

    row.seal = seal_of(&row, state);
    if (is_current)
        keep_inputs(cache, command, row.seal, &stored.head.inputs);
    else
        es_observed_spoil();
    if (state)
        es_store_put(cache->store, &row);
    es_arena_free(&scratch);
}

/* ---- Outdated units ---- */

typedef struct row_search {
    uint64_t seal;
    es_buffer *out;
} row_search;

static bool take_by_seal(void *context, const es_stored_row *row)
{
    const row_search *s = context;

    if (row->seal == s->seal)
        es_buffer_append(s->out, row->bytes, row->size);
    return row->seal == s->seal;
}

bool es_cache_get_row(es_cache *cache, const es_command *command, uint64_t seal, es_buffer *out)
{
    return es_store_find(cache->store, es_cache_command_digest(cache->root, command), cache->tool, take_by_seal,
                         &(row_search){seal, out});
}

static bool list_seal(void *seals, const es_stored_row *row)
{
    es_wire_put_word(seals, row->seal);
    return false;
}

static bool take_any(void *context, const es_stored_row *row)
{
    (void)context;
    (void)row;
    return true;
}

bool es_cache_has_version(es_cache *cache, const es_command *command)
{
    return es_store_find(cache->store, es_cache_command_digest(cache->root, command), cache->tool, take_any, NULL);
}

/* NULL when they are not known. */
static const uint64_t *read_contents(es_cache *cache, es_arena *arena, es_tagged_key key, uint32_t count)
{
    uint64_t *contents = ES_NEW_ARRAY(arena, uint64_t, count);
    es_blob bytes = es_tagged_find(cache->store, arena, key);
    es_wire in = es_wire_over(bytes.text, bytes.size);

    for (uint32_t i = 0; i < count; i++)
        contents[i] = es_wire_word(&in);
    return in.is_damaged ? NULL : contents;
}

/* False unless the row would be current if the files that it lists as changed had their old contents. */
static bool find_changed(es_cache *cache, es_arena *arena, const es_command *command, const es_buffer *facts,
                         es_outdated_row *out)
{
    es_stored_row row = {
        es_cache_command_digest(cache->root, command), cache->tool, 0, facts->bytes, facts->size, false};
    const es_names *inputs = &out->head->inputs;
    const uint64_t *contents = read_contents(cache, arena, key_of_contents(cache, command, out->seal), inputs->count);
    es_inputs_state state =
        contents ? es_snapshot_state(cache->snapshot, command, inputs, contents) : (es_inputs_state){0};

    if (!contents || !state.is_readable || seal_of(&row, state.digest | 1) != out->seal)
        return false;
    for (uint32_t i = 0; i < inputs->count; i++)
        if (contents[i] != es_snapshot_content(cache->snapshot, inputs->items[i]))
            ES_PUSH(arena, &out->changed, (es_changed_file){inputs->items[i], contents[i]});
    return true;
}

bool es_cache_find_outdated(es_cache *cache, const es_command *command,
                            bool (*accept)(void *context, const es_outdated_row *row), void *context)
{
    es_buffer seals = {0};
    bool is_found = false;

    es_store_find(cache->store, es_cache_command_digest(cache->root, command), cache->tool, list_seal, &seals);
    for (es_wire in = es_wire_over(seals.bytes, seals.size); in.at < in.end && !is_found;) {
        es_arena scratch = {0};
        es_buffer facts = {0};
        es_error ignored;
        es_stored stored;
        es_outdated_row row = {.seal = es_wire_word(&in), .head = &stored.head};

        is_found = es_cache_get_row(cache, command, row.seal, &facts) &&
                   es_stored_open(&scratch, facts.bytes, facts.size, &stored, &ignored) &&
                   find_changed(cache, &scratch, command, &facts, &row) && accept(context, &row);
        es_buffer_free(&facts);
        es_arena_free(&scratch);
    }
    es_buffer_free(&seals);
    return is_found;
}
