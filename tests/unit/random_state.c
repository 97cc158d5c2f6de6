#include "random_state.h"

#include "analysis/state/lifetime.h"
#include "analysis/state/product.h"
#include "expect.h"

enum { FEW = 3 };

static es_site sites[FEW];
static const es_function function = {.fingerprint = 1, .sites = {sites, FEW, 0}};
static const es_trace traces[FEW] = {{&function, 0, NULL}, {&function, 1, NULL}, {&function, 2, NULL}};
static uint64_t generator;

void random_seed(uint64_t seed)
{
    generator = seed;
}

static uint32_t below(uint32_t bound)
{
    return (uint32_t)(es_stir(es_stir(1, ++generator), 2) >> 32) % bound;
}

static bool one_in(uint32_t count)
{
    return !below(count);
}

static const es_term *global(uint32_t i)
{
    return es_named(ES_GLOBAL, es_intern_printf("global%u", i), 0);
}

static const es_term *argument(uint32_t i)
{
    return es_leaf(ES_ARGUMENT, i);
}

static const es_term *some_value(int64_t magnitude)
{
    return one_in(2)   ? es_constant(magnitude + below(FEW))
           : one_in(2) ? argument(below(FEW))
                       : es_address(global(below(FEW)));
}

static es_thrown some_thrown(void)
{
    es_name name = es_intern_printf("Error%u", below(2));

    return (es_thrown){one_in(4) ? ES_CAUSE_GUESS : ES_CAUSE_THROW, name, name, &traces[below(FEW)], false};
}

static void fill_path_condition(es_state *state, int64_t magnitude)
{
    for (uint32_t i = 0; i < FEW; i++)
        if (i == 0 || one_in(2))
            es_assume_range(
                &test_arena, &state->constraints, argument(i),
                (es_range){-magnitude - below(FEW), one_in(2) && i ? INT64_MAX : magnitude + below(FEW), 0, false});
}

static void fill_memory(es_state *state, int64_t magnitude)
{
    for (uint32_t i = 0; i < FEW; i++) {
        if (one_in(2))
            es_poke(&test_arena, state, global(i), some_value(magnitude), false);
        if (one_in(2))
            es_poke(&test_arena, state, es_leaf(ES_LOCAL, i), some_value(magnitude), false);
    }
    /* States that meet at one point have the same live registers. */
    ES_PUSH(&test_arena, &state->registers, (es_binding){1, some_value(magnitude)});
    state->value = one_in(2) ? some_value(magnitude) : NULL;
}

static void fill_lifetime(es_state *state)
{
    for (uint32_t i = 0; i < FEW; i++) {
        const es_term *root = es_leaf(ES_FRESH, i + 1);

        if (one_in(2))
            *es_state_cell(&test_arena, state, root) = (es_cell){.root = root,
                                                                 .value = es_held_block(),
                                                                 .origin = &traces[i],
                                                                 .resource = es_intern("memory"),
                                                                 .is_maybe_held = one_in(4),
                                                                 .is_lost = one_in(4)};
    }
}

static void fill_escape(es_state *state)
{
    ES_EACH(cell, &state->cells) {
        if (es_is_private_root(cell->root)) {
            cell->has_escaped = one_in(3);
            cell->is_exposed = cell->has_escaped && one_in(2);
            cell->is_published = one_in(4);
        }
    }
    state->escaped = one_in(2) ? es_points_to(argument(below(FEW))) : NULL;
    state->clobber = one_in(3) ? 1 + below(FEW) : 0;
}

/* A join takes `type`, `is_raised` and `is_lowered` from one side, so here they depend only on the place. */
static void fill_history(es_state *state)
{
    for (uint32_t i = 0; i < FEW; i++)
        if (one_in(2))
            ES_PUSH(&test_arena, &state->writes,
                    (es_write){.place = global(i),
                               .type = es_intern("int"),
                               .trace = &traces[below(FEW)],
                               .undo = one_in(3) ? &traces[0] : NULL,
                               .id = 1 + below(FEW),
                               .stale = one_in(3) ? 1 + below(FEW) : 0,
                               .is_guessed = one_in(3),
                               .is_relative = one_in(2),
                               .is_crossed = one_in(3),
                               .is_merged = one_in(3),
                               .is_raised = i == 0,
                               .is_lowered = i == 1});
}

static void fill_invariants(es_state *state)
{
    for (uint32_t i = 0; i < FEW; i++) {
        if (one_in(3))
            ES_PUSH(&test_arena, &state->open_updates, (es_open_update){{i, below(2)}, global(i), &traces[below(FEW)]});
        if (one_in(2))
            ES_PUSH(&test_arena, &state->restored, i);
    }
}

static void fill_exceptions(es_state *state)
{
    for (uint32_t i = below(FEW); i > 0; i--)
        es_thrown_add(&test_arena, &state->thrown, some_thrown());
    if (one_in(3)) {
        es_handler *handler = ES_NEW(&test_arena, es_handler);

        es_thrown_add(&test_arena, &handler->thrown, some_thrown());
        state->handler = handler;
        state->swallowed = one_in(2) ? handler->thrown.items : NULL;
    }
}

static void fill_evidence(es_state *state)
{
    for (uint32_t i = below(FEW); i > 0; i--)
        es_assumptions_add(&test_arena, &state->assumptions,
                           (es_assumption){.kind = one_in(2) ? ES_ASSUMPTION_CALLEE : ES_ASSUMPTION_ALIAS,
                                           .subject = global(below(2))->name,
                                           .trace = traces});
    if (one_in(3))
        es_defects_add(&test_arena, &state->defects,
                       (es_defect){.kind = ES_DEFECT_LEAK,
                                   .key = global(below(2))->name,
                                   .holder = &function,
                                   .cause = &traces[below(FEW)],
                                   .thrown = some_thrown()});
    state->may_be_infeasible = one_in(3);
    state->has_lost_flags = one_in(3);
}

static void fill_ranges(es_state *state, int64_t magnitude)
{
    for (uint32_t i = 0; i < FEW; i++) {
        const es_term *to = es_deref(argument(i));

        if (one_in(2))
            ES_PUSH(&test_arena, &state->written,
                    (es_slice){to->a, es_constant(below(FEW)), es_constant(FEW + magnitude + below(FEW))});
        if (!one_in(4))
            ES_PUSH(&test_arena, &state->carried,
                    (es_carried){to, es_part(global(i), es_constant(0)), es_constant(1 + magnitude + below(FEW)),
                                 one_in(3) ? es_constant(1 + below(FEW)) : NULL, es_intern("int"), one_in(2)});
    }
}

es_state *random_state(int64_t magnitude)
{
    es_state *state = ES_NEW(&test_arena, es_state);

    fill_path_condition(state, magnitude);
    fill_memory(state, magnitude);
    fill_lifetime(state);
    fill_escape(state);
    fill_history(state);
    fill_invariants(state);
    fill_exceptions(state);
    fill_evidence(state);
    fill_ranges(state, magnitude);
    es_state_update_key(&test_arena, state);
    return state;
}

static const es_trace *trace_at(struct es_analysis *analysis, const es_function *in, uint32_t site,
                                const es_trace *inner)
{
    (void)analysis;
    EXPECT(in == &function && !inner);
    return &traces[site];
}

es_codec random_state_decoder(const es_buffer *bytes)
{
    es_map *functions = ES_NEW(&test_arena, es_map);
    es_map *slots = ES_NEW(&test_arena, es_map);

    es_map_put_id(&test_arena, functions, function.fingerprint, &function);
    for (es_builtin_slot which = 0; which < ES_SLOT_COUNT; which++)
        es_map_put_id(&test_arena, slots, es_builtin(which)->slot->fingerprint, es_builtin(which)->slot);
    return (es_codec){.in = es_wire_over(bytes->bytes, bytes->size),
                      .arena = &test_arena,
                      .functions = functions,
                      .slots = slots,
                      .make_trace = trace_at};
}
