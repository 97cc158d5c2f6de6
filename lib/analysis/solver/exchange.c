/* A hash table with chains, in an anonymous shared mapping. An entry is written first, and then linked with one atomic
 * step. It never changes afterwards. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */
#include "analysis/solver/exchange.h"

#include "base/limits.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

enum { CHAINS = 1 << 17, CELLS = ES_MOST_EXCHANGE_MIB << 18 };

/* An entry is a run of cells: these, then its bytes. No entry starts at cell 0. */
enum { NEXT, AUTHOR, SIZE, HEAD_CELLS };

struct es_exchange {
    _Atomic uint32_t front, back;
    _Atomic uint64_t used;
    _Atomic uint32_t chains[CHAINS];
    uint32_t cells[CELLS];
};

es_exchange *es_exchange_open(uint32_t row_count)
{
    es_exchange *exchange =
        mmap(NULL, sizeof *exchange, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

    if (exchange == MAP_FAILED)
        return NULL;
    exchange->back = row_count;
    exchange->used = 1;
    return exchange;
}

void es_exchange_close(es_exchange *exchange)
{
    munmap(exchange, sizeof *exchange);
}

static uint64_t key_of(es_wire record)
{
    return es_wire_word(&record);
}

static size_t chain_of(uint64_t key)
{
    return (key >> 1) % CHAINS;
}

const void *es_exchange_put(es_exchange *exchange, uint32_t author, es_wire record)
{
    size_t size = es_wire_size(record);
    uint64_t count = HEAD_CELLS + (size + sizeof(uint32_t) - 1) / sizeof(uint32_t);
    uint64_t start = atomic_fetch_add(&exchange->used, count);

    if (start + count > CELLS)
        return NULL;
    uint32_t *entry = &exchange->cells[start];
    _Atomic uint32_t *chain = &exchange->chains[chain_of(key_of(record))];

    entry[NEXT] = *chain;
    entry[AUTHOR] = author;
    entry[SIZE] = (uint32_t)size;
    memcpy(entry + HEAD_CELLS, record.at, size);
    while (!atomic_compare_exchange_weak(chain, &entry[NEXT], (uint32_t)start))
        continue;
    return entry + HEAD_CELLS;
}

bool es_exchange_next(const es_exchange *exchange, uint32_t reader, uint64_t key, uint32_t *cursor, es_wire *out)
{
    uint32_t at = *cursor ? exchange->cells[*cursor + NEXT] : exchange->chains[chain_of(key)];

    for (; at; at = exchange->cells[at + NEXT]) {
        const uint32_t *entry = &exchange->cells[at];

        *out = es_wire_over(entry + HEAD_CELLS, entry[SIZE]);
        if (entry[AUTHOR] != reader && key_of(*out) == key)
            break;
    }
    *cursor = at;
    return at != 0;
}

void es_exchange_reach(es_exchange *exchange, uint32_t row)
{
    exchange->front = row + 1;
}

bool es_exchange_claim(es_exchange *exchange, uint32_t most, uint32_t *first, uint32_t *end)
{
    *end = exchange->back;
    do {
        uint32_t front = exchange->front;

        if (*end <= front)
            return false;
        *first = *end - front > most ? *end - most : front;
    } while (!atomic_compare_exchange_weak(&exchange->back, end, *first));
    return true;
}
