/* Each pattern is filed in a trie under literal texts, one of which every match contains. A search walks the trie from
 * each letter of the name, and only the patterns that it meets are compiled and tried. A node is known by the hash of
 * its text, so a collision merely adds patterns to try. */
#include "rules/index.h"

#include "rules/prefixes.h"

typedef struct entry {
    const es_pattern *pattern;
    es_hit hit;
    uint64_t tried_in; /* the latest search that met it */
} entry;

typedef ES_ARRAY(entry *) node;

/* Stands for every node that only leads to others. */
static const node inner_node;

/* FNV-1a, kept odd since a map's key may not be 0. */
static const uint64_t EMPTY_HASH = 0xcbf29ce484222325U;

static uint64_t extend_hash(uint64_t hash, char letter)
{
    return ((hash ^ (uint64_t)(unsigned char)letter << 1) * 0x100000001b3U) | 1;
}

/* `openings` has a word for each first letter, in which a second letter has one of the bits. */
static uint64_t bit_of(char second)
{
    return (uint64_t)1 << (unsigned char)second % 64;
}

static void file_under(es_arena *arena, es_pattern_index *index, const char *text, entry *filed)
{
    uint64_t hash = EMPTY_HASH;

    if (!index->openings)
        index->openings = ES_NEW_ARRAY(arena, uint64_t, UINT8_MAX + 1);
    if (*text)
        index->openings[(unsigned char)text[0]] |= text[1] ? bit_of(text[1]) : UINT64_MAX;
    for (; *text; hash = extend_hash(hash, *text++))
        if (!es_map_get_id(&index->nodes, hash))
            es_map_put_id(arena, &index->nodes, hash, &inner_node);
    node *last = es_map_get_id(&index->nodes, hash);
    if (!last || last == &inner_node) {
        last = ES_NEW(arena, node);
        es_map_put_id(arena, &index->nodes, hash, last);
    }
    ES_PUSH(arena, last, filed);
}

/* Grows with the patterns that share one of the factor's texts, and with how likely a name is to contain it. */
static double cost_of(const es_pattern_index *index, const es_strings *factor)
{
    double cost = 0;

    ES_EACH(text, factor) {
        uint64_t hash = EMPTY_HASH;

        for (const char *letter = *text; *letter; letter++)
            hash = extend_hash(hash, *letter);
        const node *found = es_map_get_id(&index->nodes, hash);
        cost += **text ? (1.0 + (found ? found->count : 0)) / (double)strlen(*text) : (double)UINT32_MAX;
    }
    return cost;
}

void es_index_add(es_arena *arena, es_pattern_index *index, const es_pattern *pattern, es_hit hit)
{
    es_arena scratch = {0};
    es_alternatives alternatives = es_pattern_factors(&scratch, es_pattern_text(pattern));
    entry *added = ES_NEW(arena, entry);

    *added = (entry){pattern, hit, 0};
    index->count++;
    ES_EACH(factors, &alternatives) {
        const es_strings *best = factors->items;

        for (uint32_t i = 1; i < factors->count; i++)
            if (cost_of(index, &factors->items[i]) < cost_of(index, best))
                best = &factors->items[i];
        ES_EACH(text, best)
            file_under(arena, index, *text, added);
    }
    es_arena_free(&scratch);
}

static int by_position(const void *left, const void *right)
{
    const es_hit *a = left, *b = right;

    if (a->rule != b->rule)
        return a->rule < b->rule ? -1 : 1;
    return (a->part > b->part) - (a->part < b->part);
}

/* False when the trie has no such node. */
static bool try_node(es_arena *arena, const es_pattern_index *index, uint64_t hash, const char *name, es_hits *hits)
{
    const node *found = es_map_get_id(&index->nodes, hash);

    if (!found)
        return false;
    ES_EACH(each, found) {
        if ((*each)->tried_in != index->searches && es_pattern_matches((*each)->pattern, name))
            ES_PUSH(arena, hits, (*each)->hit);
        (*each)->tried_in = index->searches;
    }
    return true;
}

es_hits es_index_search(es_arena *arena, es_pattern_index *index, const char *name)
{
    es_hits hits = {0};

    index->searches++;
    if (!try_node(arena, index, EMPTY_HASH, name, &hits))
        return hits;
    for (const char *start = name; *start; start++) {
        uint64_t hash = EMPTY_HASH;

        if (!(index->openings[(unsigned char)start[0]] & bit_of(start[1])))
            continue;
        for (const char *letter = start; *letter; letter++) {
            hash = extend_hash(hash, *letter);
            if (!try_node(arena, index, hash, name, &hits))
                break;
        }
    }
    ES_SORT(&hits, by_position);
    return hits;
}
