/* Terms simplify as they are made. A rollback is recognised by these identities, and a branch is ruled out by these
 * ranges, so each is also tried on random numbers. */
#include "analysis/term/object.h"
#include "analysis/term/rewrite.h"
#include "expect.h"

enum { ROUNDS = 2000, UNKNOWNS = 3 };

static uint64_t seed = 12;

static int64_t random_below(int64_t bound)
{
    seed = es_stir(seed, 1);
    return (int64_t)((seed >> 16) % (uint64_t)bound);
}

static const es_term *argument(int64_t index)
{
    return es_term_make((es_term){.kind = ES_ARGUMENT, .n = index, .flags = ES_HAS_ENTRY});
}

static const es_term *field(const char *name)
{
    es_slot slot = {.name = es_intern(name), .fingerprint = es_stir(1, (unsigned char)*name)};

    return es_term_make((es_term){.kind = ES_SLOT, .slot = es_arena_copy(&test_arena, &slot, sizeof slot)});
}

static void test_sums(void)
{
    const es_term *x = argument(0);
    const es_term *y = argument(1);

    EXPECT(es_add(x, y) == es_add(y, x));
    EXPECT(es_subtract(es_add(x, y), y) == x);
    EXPECT(es_add(es_add(x, es_constant(1)), es_constant(-1)) == x);
    EXPECT(es_scale(x, 2) == es_add(x, x));
    EXPECT(es_is_constant(es_subtract(x, x), 0));
    EXPECT(es_add(x, es_constant(1)) != x);
    /* Two unknown values need not be the same one. */
    EXPECT(!es_is_exact(es_subtract(es_any(), es_any())));
}

static void test_objects(void)
{
    const es_term *object = es_deref(argument(0));
    const es_term *before = es_initial(object);
    const es_term *a = field("a");
    const es_term *b = field("b");
    const es_term *after = es_update(before, &a, 1, es_constant(7), false);

    EXPECT(es_deref(es_address(object)) == object);
    EXPECT(es_is_constant(es_project(after, a), 7));
    EXPECT(es_project(after, b) == es_initial(es_part(object, b)));
    EXPECT(es_update(after, &a, 1, es_project(before, a), false) == before);
    EXPECT(!es_is_exact(es_project(es_update(before, &a, 1, es_constant(7), true), a)));
}

static void test_containers(void)
{
    const es_term *content = es_initial(es_part(es_deref(argument(0)), es_builtin(ES_SLOT_CONTENT)));
    const es_term *key = argument(1);
    const es_term *longer = es_pushed(content, key, false);

    EXPECT(es_size(longer) == es_add(es_size(content), es_constant(1)));
    EXPECT(es_popped(NULL, longer, false) == content);
    EXPECT(es_popped(NULL, longer, true) != content);
    EXPECT(es_resized(NULL, es_pushed(longer, key, false), es_size(content), es_any()) == content);
    EXPECT(es_erased(es_inserted(content, key, es_any()), key) == content);
    EXPECT(es_erased(es_inserted(content, key, es_any()), argument(2)) != content);
}

static void test_joins(void)
{
    const es_term *left = es_address(es_leaf(ES_LOCAL, 0));
    const es_term *right = es_address(es_leaf(ES_LOCAL, 1));
    const es_term *either = es_join(left, right, NULL);

    EXPECT(es_join(left, left, NULL) == left);
    EXPECT(es_join(es_undefined(), left, NULL) == left);
    EXPECT(either == es_join(right, left, NULL) && either == es_join(either, left, NULL));
    EXPECT(!es_is_exact(either) && es_term_contains(either, left) && es_term_contains(either, right));
}

/* ---- Against numbers ---- */

typedef struct valuation {
    es_rewriter rewriter;
    int64_t values[UNKNOWNS];
} valuation;

static const es_term *put_number(es_rewriter *self, const es_term *term)
{
    return term->kind == ES_ARGUMENT ? es_constant(((valuation *)self)->values[term->n]) : NULL;
}

static valuation random_valuation(void)
{
    valuation made = {.rewriter = {.replace = put_number, .mask = ES_HAS_ENTRY}};

    for (int i = 0; i < UNKNOWNS; i++)
        made.values[i] = random_below(9) - 4;
    return made;
}

static const es_term *random_sum(const valuation *numbers, int64_t *value)
{
    const es_term *sum = es_constant(*value = random_below(7) - 3);

    for (int64_t count = random_below(4); count; count--) {
        int64_t which = random_below(UNKNOWNS);
        int64_t factor = random_below(5) - 2;

        sum = es_add(sum, es_scale(argument(which), factor));
        *value += factor * numbers->values[which];
    }
    return sum;
}

static bool relation_holds(es_relation relation, int64_t value)
{
    return relation == ES_IS_ZERO ? value == 0 : relation == ES_IS_NOT_ZERO ? value != 0 : value >= 0;
}

static void test_substitution_gives_the_value(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        valuation numbers = random_valuation();
        es_relation relation = (es_relation)random_below(3);
        int64_t value;
        const es_term *sum = random_sum(&numbers, &value);

        EXPECT(es_is_constant(es_rewrite(&numbers.rewriter, sum), value));
        EXPECT(
            es_is_constant(es_rewrite(&numbers.rewriter, es_relate(relation, sum)), relation_holds(relation, value)));
    }
}

static void test_a_path_condition_keeps_every_solution(void)
{
    uint32_t narrowed = 0;

    for (int round = 0; round < ROUNDS; round++) {
        valuation numbers = random_valuation();
        es_path_condition path = {0};
        int64_t value;

        for (int branch = 0; branch < 4; branch++) {
            es_relation relation = (es_relation)random_below(3);
            const es_term *condition = es_relate(relation, random_sum(&numbers, &value));

            EXPECT(es_assume(&test_arena, &path, condition, relation_holds(relation, value)));
        }
        const es_term *sum = random_sum(&numbers, &value);
        es_range range = es_range_of(&path, sum);

        EXPECT(range.low <= value && value <= range.high && !(range.excludes && range.excluded == value));
        narrowed += sum->kind != ES_CONSTANT && !es_range_is_full(range);
    }
    EXPECT(narrowed > ROUNDS / 20);
}

static void test_contradictions(void)
{
    const es_term *x = argument(0);
    es_path_condition path = {0};

    EXPECT(es_assume(&test_arena, &path, es_relate(ES_IS_NOT_NEGATIVE, es_add(x, es_constant(-5))), true));
    EXPECT(es_is_not_zero(&path, x) && es_is_at_least(&path, x, 5) && !es_is_at_least(&path, x, 6));
    EXPECT(!es_assume(&test_arena, &path, es_relate(ES_IS_ZERO, x), true));
}

int main(void)
{
    test_sums();
    test_objects();
    test_containers();
    test_joins();
    test_substitution_gives_the_value();
    test_a_path_condition_keeps_every_solution();
    test_contradictions();
    return expect_finish();
}
