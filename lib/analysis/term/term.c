/* Interns terms, builds the leaves, and holds the memo table. */
#include "analysis/term/term.h"

#include "analysis/term/pointer.h"

#include <xxhash.h>

static struct {
    es_arena arena;
    es_term **buckets;
    size_t count;
    size_t room;
    uint32_t stamp;
} pool;

static uint64_t stir(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 29);
}

static uint64_t hash_of(const es_term *shape)
{
    uint64_t hash = stir(shape->kind | (uint64_t)shape->op << 8 | (uint64_t)shape->flags << 16, 1);

    hash = stir(hash, (uint64_t)shape->n);
    if (shape->name) {
        const char *text = shape->kind == ES_SLOT ? shape->slot->name : shape->name;

        hash = stir(hash, XXH3_64bits(text, strlen(text)));
    }
    hash = stir(hash, shape->a ? shape->a->hash : 1);
    hash = stir(hash, shape->b ? shape->b->hash : 2);
    return stir(hash, shape->c ? shape->c->hash : 3);
}

static void grow(void)
{
    size_t room = pool.room ? pool.room * 4 : 4096;
    es_term **buckets = ES_NEW_ARRAY(&pool.arena, es_term *, room);

    for (size_t i = 0; i < pool.room; i++) {
        for (es_term *term = pool.buckets[i], *next; term; term = next) {
            next = term->chain;
            term->chain = buckets[term->hash & (room - 1)];
            buckets[term->hash & (room - 1)] = term;
        }
    }
    es_arena_release(&pool.arena, (void *)pool.buckets, pool.room * sizeof(es_term *));
    pool.buckets = buckets;
    pool.room = room;
}

static void inherit(es_term *term)
{
    const es_term *parts[] = {term->a, term->b, term->c};
    unsigned size = 1;

    for (size_t i = 0; i < ES_COUNT(parts); i++) {
        if (!parts[i])
            continue;
        term->flags |= parts[i]->flags & ES_INHERITED;
        size += parts[i]->size;
        if (parts[i]->hops > term->hops)
            term->hops = parts[i]->hops;
    }
    term->size = size > UINT16_MAX ? UINT16_MAX : (uint16_t)size;
    if (term->kind == ES_SYMBOL)
        term->flags &= (uint16_t)~ES_INEXACT;
    if (term->kind == ES_INITIAL)
        term->hops++;
}

const es_term *es_term_make(es_term shape)
{
    inherit(&shape);
    shape.hash = hash_of(&shape);
    if (pool.count >= pool.room)
        grow();
    es_term **bucket = &pool.buckets[shape.hash & (pool.room - 1)];
    for (const es_term *term = *bucket; term; term = term->chain)
        if (term->hash == shape.hash && term->kind == shape.kind && term->op == shape.op && term->n == shape.n &&
            term->flags == shape.flags && term->name == shape.name && term->a == shape.a && term->b == shape.b &&
            term->c == shape.c)
            return term;
    shape.chain = *bucket;
    *bucket = es_arena_copy(&pool.arena, &shape, sizeof shape);
    pool.count++;
    return *bucket;
}

uint32_t es_term_new_stamp(void)
{
    if (++pool.stamp == 0) {
        for (size_t i = 0; i < pool.room; i++)
            for (es_term *term = pool.buckets[i]; term; term = term->chain)
                term->stamp = 0;
        pool.stamp = 1;
    }
    return pool.stamp;
}

const es_term *es_leaf(es_term_kind kind, int64_t n)
{
    static const uint16_t flags[] = {
        [ES_LOCAL] = ES_HAS_LOCAL | ES_OWN,
        [ES_FRESH] = ES_HAS_FRESH | ES_OWN,
        [ES_UNDEFINED] = ES_INEXACT,
        [ES_ITERATIONS] = ES_HAS_ITERATIONS | ES_NONNEGATIVE,
        [ES_UNCAUGHT] = ES_HAS_ENTRY | ES_NONNEGATIVE,
        [ES_ANY] = ES_INEXACT,
        [ES_UNKNOWN_POINTER] = ES_INEXACT,
    };

    return es_term_make((es_term){.kind = (uint8_t)kind, .n = n, .flags = flags[kind]});
}

const es_term *es_undefined(void)
{
    static const es_term *term;

    return term ? term : (term = es_leaf(ES_UNDEFINED, 0));
}

const es_term *es_any(void)
{
    static const es_term *term;

    return term ? term : (term = es_leaf(ES_ANY, 0));
}

const es_term *es_unknown_pointer(void)
{
    static const es_term *term;

    return term ? term : (term = es_leaf(ES_UNKNOWN_POINTER, 0));
}

const es_term *es_constant(int64_t n)
{
    static const es_term *small[2];

    if (n == 0 || n == 1)
        return small[n] ? small[n] : (small[n] = es_leaf(ES_CONSTANT, n));
    return es_leaf(ES_CONSTANT, n);
}

const es_term *es_named(es_term_kind kind, es_name name, unsigned flags)
{
    if (kind == ES_CODE || kind == ES_TYPE_TAG)
        flags |= ES_NONNULL;
    return es_term_make((es_term){.kind = (uint8_t)kind, .name = name, .flags = (uint16_t)flags});
}

const es_term *es_symbol_of(int64_t id, const es_term *among, unsigned flags)
{
    return es_term_make(
        (es_term){.kind = ES_SYMBOL, .n = id, .a = es_points_to(among), .flags = (uint16_t)(flags | ES_HAS_SYMBOL)});
}

/* The id 0 marks possible wrap-around, which depends on the value alone and not on when it was read. */
const es_term *es_maybe_clobbered(int64_t id, const es_term *value)
{
    if (!id &&
        (value->kind == ES_MAYBE_CLOBBERED || (value->kind == ES_CONSTANT && value->n >= 0 && value->n <= INT32_MAX)))
        return value;
    if (value->kind == ES_MAYBE_CLOBBERED)
        value = value->a;
    if (value->kind == ES_POINTS_TO || value->kind == ES_ANY || value->kind == ES_UNDEFINED)
        return value;
    unsigned flags = ES_HAS_MAYBE_CLOBBERED | (id ? ES_HAS_SYMBOL : 0) | (value->flags & ES_BOOLEAN);
    return es_term_make((es_term){.kind = ES_MAYBE_CLOBBERED, .n = id, .a = value, .flags = (uint16_t)flags});
}

const es_term *es_builtin(es_builtin_slot which)
{
    static struct {
        es_slot slot;
        uint16_t flags;
    } table[ES_SLOT_COUNT] = {
        [ES_SLOT_CONTENT] = {{.name = "$content", .inherits = true}, 0},
        [ES_SLOT_HELD] = {{.name = "$held", .inherits = true}, 0},
        [ES_SLOT_TAG] = {{.name = "$tag", .inherits = true}, 0},
        [ES_SLOT_FIRST] = {{.name = "first", .inherits = true}, 0},
        [ES_SLOT_SECOND] = {{.name = "second", .inherits = true}, 0},
        [ES_SLOT_ROOM] = {{.name = "$room", .is_meta = true}, ES_HIDDEN | ES_PLAIN},
        [ES_SLOT_TYPE] = {{.name = "$type", .is_meta = true}, ES_HIDDEN | ES_PLAIN},
        [ES_SLOT_LIFE] = {{.name = "$life", .is_meta = true}, ES_PLAIN},
        [ES_SLOT_ALIVE] = {{.name = "$alive", .is_meta = true}, ES_PLAIN},
        [ES_SLOT_SHARED] = {{.name = "$shared", .is_meta = true}, ES_HIDDEN | ES_PLAIN},
        [ES_SLOT_MAPPED] = {{.name = "$mapped", .is_meta = true}, ES_HIDDEN | ES_PLAIN},
        [ES_SLOT_BUILT] = {{.name = "$built", .is_meta = true}, ES_HIDDEN | ES_PLAIN},
    };
    static const es_term *terms[ES_SLOT_COUNT];

    if (terms[which])
        return terms[which];
    table[which].slot.fingerprint = which + 1U;
    return terms[which] =
               es_term_make((es_term){.kind = ES_SLOT, .slot = &table[which].slot, .flags = table[which].flags});
}

enum { MEMO_ROOM = 1 << 13 };

static struct memo {
    const es_term *left, *right, *result;
} memos[ES_MEMO_COUNT][MEMO_ROOM];

static struct memo *memo_for(es_memo function, const es_term *left, const es_term *right)
{
    return &memos[function][(left->hash + 3 * right->hash) % MEMO_ROOM];
}

const es_term *es_memo_get(es_memo function, const es_term *left, const es_term *right)
{
    const struct memo *memo = memo_for(function, left, right);

    return memo->left == left && memo->right == right ? memo->result : NULL;
}

const es_term *es_memo_put(es_memo function, const es_term *left, const es_term *right, const es_term *result)
{
    *memo_for(function, left, right) = (struct memo){left, right, result};
    return result;
}

static bool contains(const es_term *term, const es_term *part, uint32_t stamp)
{
    if (!term || term->size < part->size || !es_term_visit(term, stamp))
        return false;
    return term == part || contains(term->a, part, stamp) || contains(term->b, part, stamp) ||
           contains(term->c, part, stamp);
}

bool es_term_contains(const es_term *term, const es_term *part)
{
    return contains(term, part, es_term_new_stamp());
}
