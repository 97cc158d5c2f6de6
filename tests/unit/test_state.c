/* The laws that each component of the abstract state must obey, on random states. */
#include "analysis/state/component.h"
#include "analysis/state/lifetime.h"
#include "analysis/state/merge.h"
#include "expect.h"
#include "random_state.h"

#include <stdio.h>

enum { SEEDS = 2000, CHAIN_SEEDS = 100, CHAIN = 8, MOST_ROUNDS = 40 };

static uint64_t seed;

static void expect_law(const char *law, const es_component *component, bool holds)
{
    if (!holds)
        fprintf(stderr, "%s, seed %u: %s\n", component->name, (unsigned)seed, law);
    EXPECT(holds);
}

static void expect_equal(const char *law, const es_state *a, const es_state *b)
{
    for (size_t i = 0; i < es_component_count; i++)
        expect_law(law, es_components[i], es_components[i]->equal(a, b));
}

/* The evidence records a join of different partitions, even if one covers the other. So these joins are within one. */
static es_state *joined(const es_state *a, const es_state *b)
{
    es_state *both = es_state_copy(&test_arena, a);

    both->partition_key = b->partition_key;
    es_state_join(&test_arena, both, b);
    return both;
}

static es_state *widened(const es_state *a, const es_state *b)
{
    es_state *both = es_state_copy(&test_arena, a);

    es_state_widen(&test_arena, both, b, NULL);
    es_state_update_key(&test_arena, both);
    return both;
}

/* The other laws say nothing of a component that random_state leaves empty, or whose `equal` is always true. */
static void test_random_states_differ(void)
{
    for (size_t i = 0; i < es_component_count; i++) {
        bool differs = false;

        for (int round = 0; round < MOST_ROUNDS; round++) {
            const es_state *a = random_state(0);
            const es_state *b = random_state(0);

            differs |= !es_components[i]->equal(a, b);
            expect_law("equality is symmetric", es_components[i],
                       es_components[i]->equal(a, b) == es_components[i]->equal(b, a));
        }
        expect_law("random states differ", es_components[i], differs);
    }
}

static void test_copy_is_independent(void)
{
    const es_state *a = random_state(0);
    const es_state *b = random_state(0);

    joined(a, b);
    random_seed(seed << 32);
    expect_equal("joining into a copy leaves the original alone", a, random_state(0));
}

static void test_join_is_idempotent(void)
{
    const es_state *a = random_state(0);

    expect_equal("joining a state with itself changes nothing", joined(a, a), a);
    expect_equal("widening a state with itself changes nothing", widened(a, a), a);
}

/* `wide` covers `narrow` when their join, in either order, is `wide`. */
static void expect_cover(const char *law, const es_state *wide, const es_state *narrow)
{
    expect_equal(law, joined(wide, narrow), wide);
    expect_equal(law, joined(narrow, wide), wide);
}

static void test_join_covers(void)
{
    es_state *a = random_state(0);
    es_state *b = random_state(0);

    expect_cover("a join covers its first input", joined(a, b), a);
    expect_cover("a join covers its second input", joined(a, b), b);
    a->partition_key = b->partition_key;
    a->handler = NULL; /* see test_widening_ends_in_a_handler */
    expect_cover("widening covers its first input", widened(a, b), a);
    expect_cover("widening covers its second input", widened(a, b), b);
}

/* The same paths reach a loop head in each round, with ever larger numbers. The last round must change nothing. */
static void test_widening_ends(void)
{
    es_state *head = random_state(0);

    for (int round = 1; round <= MOST_ROUNDS; round++) {
        random_seed(seed << 32);
        for (int i = 0; i < CHAIN; i++) {
            es_state *next = widened(head, random_state(round));

            if (round == MOST_ROUNDS)
                expect_equal("widening ends", next, head);
            head = next;
        }
    }
}

static void test_decoding_restores(void)
{
    es_state *state = random_state(0);
    es_state decoded = {0};
    es_buffer bytes = {0};
    es_codec encoder = {.out = &bytes};

    es_state_leave(&test_arena, state);
    es_state_code(&encoder, state);
    es_codec_finish(&encoder);
    es_codec decoder = random_state_decoder(&bytes);
    es_state_code(&decoder, &decoded);
    EXPECT(es_codec_finish(&decoder));
    expect_equal("decoding restores what was encoded", &decoded, state);
    es_buffer_free(&bytes);
}

/* Whether a loop head that has seen only `seen` goes on when `next` arrives. */
static bool continues(const es_state *seen, const es_state *next)
{
    es_states head = {0};

    es_states_widen(&test_arena, &head, es_state_copy(&test_arena, seen), NULL, true);
    return es_states_widen(&test_arena, &head, es_state_copy(&test_arena, next), NULL, true) != NULL;
}

static es_state *with_block(es_cell cell)
{
    es_state *state = ES_NEW(&test_arena, es_state);

    cell.root = es_leaf(ES_FRESH, 1);
    cell.value = es_held_block();
    *es_state_cell(&test_arena, state, cell.root) = cell;
    return state;
}

static void test_only_equality_ends_a_fixpoint(void)
{
    const es_state empty = {0};
    const es_state *held = with_block((es_cell){0});

    EXPECT(!continues(held, held));
    EXPECT(continues(held, with_block((es_cell){.is_maybe_held = true})));
    EXPECT(continues(held, with_block((es_cell){.is_published = true})));
    EXPECT(continues(&(es_state){.may_be_infeasible = true}, &empty));
    EXPECT(continues(&empty, &(es_state){.has_lost_flags = true}));
    EXPECT(continues(&empty, &(es_state){.restored = {(uint32_t[]){0}, 1, 0}}));
}

static void test_widening_ends_in_a_handler(void)
{
    es_thrown thrown[] = {{.cause = ES_CAUSE_THROW}, {.cause = ES_CAUSE_ALLOCATION}};
    const es_state both = {.handler = &(es_handler){{thrown, 2, 0}, NULL}};
    const es_state one = {.handler = &(es_handler){{thrown, 1, 0}, NULL}, .partition_key.safety = 1};
    const es_state *head = widened(&both, &one);

    EXPECT(head->may_be_infeasible);
    expect_equal("widening ends in a handler", widened(head, &both), head);
}

static void test_join_unites_restored_invariants(void)
{
    const es_state *both = joined(&(es_state){.restored = {(uint32_t[]){0, 1}, 2, 0}},
                                  &(es_state){.restored = {(uint32_t[]){2, 1}, 2, 0}});

    EXPECT(both->restored.count == 3 && es_state_has_restored(both, 0) && es_state_has_restored(both, 2));
}

static void for_seeds(uint64_t count, void (*test)(void))
{
    for (seed = 1; seed <= count; seed++) {
        random_seed(seed << 32);
        test();
    }
}

int main(void)
{
    for_seeds(CHAIN_SEEDS, test_random_states_differ);
    for_seeds(SEEDS, test_copy_is_independent);
    for_seeds(SEEDS, test_join_is_idempotent);
    for_seeds(SEEDS, test_join_covers);
    for_seeds(CHAIN_SEEDS, test_widening_ends);
    for_seeds(SEEDS, test_decoding_restores);
    test_only_equality_ends_a_fixpoint();
    test_widening_ends_in_a_handler();
    test_join_unites_restored_invariants();
    return expect_finish();
}
