/* Arenas, maps and the sparse form of bytes. */
#include "base/map.h"
#include "base/wire.h"
#include "expect.h"

#include <string.h>

static void test_equal_blocks_are_shared(void)
{
    char *first = es_arena_share(&test_arena, es_arena_copy(&test_arena, "same", 5), 5);
    char *second = es_arena_copy(&test_arena, "same", 5);

    EXPECT(es_arena_share(&test_arena, second, 5) == first);
    char *other = es_arena_copy(&test_arena, "else", 5);
    EXPECT(other == second);
    EXPECT(es_arena_share(&test_arena, other, 5) == other);
    EXPECT_TEXT(first, "same");
}

static void test_sharing_spares_what_was_allocated_later(void)
{
    es_arena_share(&test_arena, es_arena_copy(&test_arena, "twice", 6), 6);
    char *again = es_arena_copy(&test_arena, "twice", 6);
    const char *later = es_arena_strdup(&test_arena, "later");

    es_arena_share(&test_arena, again, 6);
    es_arena_alloc(&test_arena, 64);
    EXPECT_TEXT(later, "later");
}

static void test_a_child_can_be_used_again_and_goes_with_its_parent(void)
{
    es_arena parent = {0};
    es_arena *child = es_arena_child(&parent);

    for (int i = 0; i < 100; i++)
        es_arena_alloc(child, 1000);
    EXPECT(child->total > 50000);
    es_arena_free(child);
    EXPECT(child->total == 0);
    EXPECT_TEXT(es_arena_strdup(child, "again"), "again");
    es_arena_free(&parent);
}

static void test_a_map_outgrows_large_tables(void)
{
    static const char values[100000];
    es_map map = {0};
    size_t found = 0;

    for (size_t i = 0; i < sizeof values; i++)
        es_map_put_pair(&test_arena, &map, &values[i % 2], &values[i], &values[i]);
    for (size_t i = 0; i < sizeof values; i++)
        found += es_map_get_pair(&map, &values[i % 2], &values[i]) == &values[i];
    EXPECT(found == sizeof values);
    EXPECT(!es_map_get_pair(&map, &values[0], &values[1]) && !es_map_get_pair(&map, &values[2], &values[2]));
}

static void test_sparse_bytes(void)
{
    static const unsigned char plain[] = {0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 0,   0, 0,
                                          0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 255, 0, 9};

    for (size_t size = 1; size <= sizeof plain; size++) {
        es_buffer bytes = {0};

        es_wire_put_sparse(&bytes, plain, size);
        es_wire whole = es_wire_over(bytes.bytes, bytes.size);
        es_wire cut = es_wire_over(bytes.bytes, bytes.size - 1);
        es_wire read = es_wire_sparse(&whole, &test_arena);
        EXPECT(es_wire_size(read) == size && memcmp(read.at, plain, size) == 0 && whole.at == whole.end);
        EXPECT(es_wire_sparse(&cut, &test_arena).is_damaged);
        es_buffer_free(&bytes);
    }
}

int main(void)
{
    test_equal_blocks_are_shared();
    test_sharing_spares_what_was_allocated_later();
    test_a_child_can_be_used_again_and_goes_with_its_parent();
    test_a_map_outgrows_large_tables();
    test_sparse_bytes();
    return expect_finish();
}
