/* A row is a head, the two texts, then the journal. */
#include "cache/runs.h"

#include "base/observed.h"
#include "cache/store.h"

#include <string.h>

typedef struct head {
    uint64_t status, out_size, log_size;
} head;

typedef struct search {
    es_arena *arena;
    es_run_output *out;
} search;

static bool take_if_current(void *context, const es_stored_row *row)
{
    const search *s = context;
    head first;

    if (row->size < sizeof first || es_store_seal(row) != row->seal)
        return false;
    memcpy(&first, row->bytes, sizeof first);
    const char *texts = (const char *)row->bytes + sizeof first;
    size_t rest = row->size - sizeof first;
    if (first.out_size > rest || first.log_size > rest - first.out_size)
        return false;
    size_t size = first.out_size + first.log_size;
    if (!es_observed_holds(texts + size, rest - size))
        return false;
    const char *copy = memcpy(es_arena_alloc(s->arena, size + 1), texts, size);
    *s->out = (es_run_output){(int)first.status, copy, copy + first.out_size, first.out_size, first.log_size};
    return true;
}

bool es_runs_find(es_arena *arena, const es_run_key *key, es_run_output *out)
{
    es_store *store = es_store_open(arena, key->root);
    bool is_found = es_store_find(store, key->request, key->premises, take_if_current, &(search){arena, out});

    es_store_close(store);
    return is_found;
}

void es_runs_keep(const es_run_key *key, const es_run_output *run, const es_buffer *journal)
{
    es_arena scratch = {0};
    es_buffer bytes = {0};

    es_buffer_append(&bytes, &(head){(uint64_t)run->status, run->out_size, run->log_size}, sizeof(head));
    es_buffer_append(&bytes, run->out, run->out_size);
    es_buffer_append(&bytes, run->log, run->log_size);
    es_buffer_append(&bytes, journal->bytes, journal->size);
    es_stored_row row = {.slot = key->request, .tool = key->premises, .bytes = bytes.bytes, .size = bytes.size};
    row.seal = es_store_seal(&row);

    es_store *store = es_store_open(&scratch, key->root);
    es_store_put(store, &row);
    es_store_close(store);
    es_buffer_free(&bytes);
    es_arena_free(&scratch);
}
