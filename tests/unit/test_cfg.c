/* The control-flow, register, liveness and dataflow functions of lib/ir, on bodies built by hand. */
#include "expect.h"
#include "ir/dataflow.h"
#include "ir/liveness.h"
#include "ir/registers.h"

#define JUMP(to) ((es_exit){.kind = ES_EXIT_JUMP, .next = (to)})
#define BRANCH(yes, no) ((es_exit){.kind = ES_EXIT_BRANCH, .next = (yes), .other = (no)})
#define CATCH(handler) ((es_exit){.kind = ES_EXIT_CATCH, .next = (handler), .other = ES_BLOCK_EXIT})
#define RETURN(result) ((es_exit){.kind = ES_EXIT_RETURN, .value = (result)})

static void block(es_function *function, es_exit exit)
{
    ES_PUSH(&test_arena, &function->blocks, (es_block){.exit = exit});
}

static void emit(es_function *function, es_block_id id, es_instruction instruction)
{
    ES_PUSH(&test_arena, &function->blocks.items[id].instructions, instruction);
}

static const char *list_text(const es_block_id *blocks, uint32_t count)
{
    const char *text = "";

    for (uint32_t i = 0; i < count; i++)
        text = es_arena_printf(&test_arena, "%s%u", text, blocks[i]);
    return text;
}

static const char *marked(const es_function *function, const bool *marks)
{
    es_block_ids list = {0};

    for (es_block_id id = 0; id < function->blocks.count; id++)
        if (marks[id])
            ES_PUSH(&test_arena, &list, id);
    return list_text(list.items, list.count);
}

/* for (;;) { if (done) break; try { may_throw(); } catch (...) {} }, and a block that nothing reaches. */
static es_function retry_loop(void)
{
    es_function function = {.register_count = 16};

    block(&function, JUMP(1));
    block(&function, BRANCH(3, 2));
    block(&function, JUMP(1));
    block(&function, RETURN(0));
    block(&function, JUMP(5));
    block(&function, CATCH(6));
    block(&function, JUMP(1));
    block(&function, JUMP(3));
    emit(&function, 2, (es_instruction){.op = ES_OP_MAY_THROW, .unwind = 4});
    return function;
}

static void test_edges_and_order(void)
{
    es_function function = retry_loop();
    es_cfg normal = es_cfg_of(&test_arena, &function, ES_EDGES_NORMAL);
    es_cfg all = es_cfg_of(&test_arena, &function, ES_EDGES_ALL);
    const es_block_ids *predecessors = es_cfg_predecessors(&all);

    EXPECT_TEXT(list_text(normal.successors[2].items, normal.successors[2].count), "1");
    EXPECT_TEXT(list_text(all.successors[2].items, all.successors[2].count), "41");
    EXPECT(normal.successors[5].count == 0 && all.successors[5].count == 1);
    EXPECT_TEXT(list_text(predecessors[1].items, predecessors[1].count), "026");
    EXPECT_TEXT(list_text(normal.order, normal.count), "0132");
    EXPECT_TEXT(list_text(all.order, all.count), "0132456");
    es_cfg_order_by_loops(&all);
    EXPECT_TEXT(list_text(all.order, all.count), "0124563");
    EXPECT(all.rank[3] == 6 && all.rank[7] == ES_UNRANKED);
    EXPECT_TEXT(marked(&function, all.is_header), "1");
    EXPECT(es_cfg_of(&test_arena, &(es_function){0}, ES_EDGES_ALL).count == 0);
}

static void test_paths(void)
{
    es_function function = retry_loop();
    es_cfg cfg = es_cfg_of(&test_arena, &function, ES_EDGES_ALL);
    const bool stops[8] = {[4] = true};

    EXPECT_TEXT(marked(&function, es_cfg_reach(&cfg, 0, NULL)), "123456");
    EXPECT_TEXT(marked(&function, es_cfg_reach(&cfg, 2, stops)), "1234");
    EXPECT_TEXT(marked(&function, es_cfg_loop(&cfg, 1)), "12456");
    EXPECT_TEXT(marked(&function, es_cfg_loop(&cfg, 2)), "2");
    EXPECT(es_cleanup_end(&function, 4, NULL) == 5 && es_cleanup_end(&function, 4, stops) == 4);
    EXPECT(es_first_catch(&function, 4) == &function.blocks.items[5].exit);
    EXPECT(!es_first_catch(&function, 7) && !es_first_catch(&function, ES_BLOCK_EXIT));
}

typedef struct walk {
    es_block_id goal, barrier;
    const char *visits;
} walk;

static es_visit record(void *context, es_block_id id, uint32_t first)
{
    walk *w = context;

    w->visits = es_arena_printf(&test_arena, "%s%u%s", w->visits, id, first ? "+" : "");
    return id == w->goal ? ES_VISIT_FOUND : id == w->barrier ? ES_VISIT_PRUNE : ES_VISIT_CONTINUE;
}

static void test_search(void)
{
    es_function function = retry_loop();
    es_cfg cfg = es_cfg_of(&test_arena, &function, ES_EDGES_ALL);
    walk pruned = {.goal = 6, .barrier = 4, .visits = ""};
    walk found = {.goal = 3, .barrier = 4, .visits = ""};

    EXPECT(!es_cfg_search(&cfg, 2, 1, record, &pruned));
    EXPECT_TEXT(pruned.visits, "2+1324");
    EXPECT(es_cfg_search(&cfg, 0, 0, record, &found));
    EXPECT_TEXT(found.visits, "013");
}

static void test_registers(void)
{
    es_function function = retry_loop();
    es_registers uses = {0};

    emit(&function, 0, (es_instruction){.op = ES_OP_LOCAL, .result = 1, .index = 7});
    emit(&function, 0, (es_instruction){.op = ES_OP_FIELD, .result = 2, .field = {.object = 1}});
    emit(&function, 0, (es_instruction){.op = ES_OP_LOAD, .result = 3, .memory = {.address = 2}});
    emit(&function, 0, (es_instruction){.op = ES_OP_CONVERT, .result = 4, .convert = {.operand = 3}});
    es_producers producers = es_producers_of(&test_arena, &function);

    EXPECT(!producers[0] && producers[3] == &function.blocks.items[0].instructions.items[2]);
    EXPECT(es_produced_by(producers, 4, ES_OP_LOAD) == producers[3] && !es_produced_by(producers, 4, ES_OP_FIELD));
    EXPECT(es_follow_back(producers, 3, ES_THROUGH(ES_OP_LOAD)) == producers[2]);
    EXPECT(es_follow_back(producers, 3, ES_THROUGH(ES_OP_LOAD) | ES_THROUGH(ES_OP_FIELD)) == producers[1]);
    EXPECT(es_local_at(producers, 1) == 7 && es_local_at(producers, 2) == ES_NO_LOCAL);
    es_uses_add(&test_arena, &uses, &(es_instruction){.op = ES_OP_STORE, .memory = {.address = 2, .value = 4}});
    EXPECT_TEXT(list_text(uses.items, uses.count), "42");
}

static const char *live_at(const es_function *function, const es_liveness *liveness, uint32_t bit)
{
    bool *is_live = ES_NEW_ARRAY(&test_arena, bool, function->blocks.count);

    for (size_t id = 0; id < function->blocks.count; id++)
        is_live[id] = liveness->live[id * liveness->words] >> bit & 1;
    return marked(function, is_live);
}

/* The entry stores to a local and the handler reads it. A value from the entry is returned after the loop. */
static void test_liveness(es_register stored_to, const char *local_is_live_at)
{
    es_function function = retry_loop();

    ES_PUSH(&test_arena, &function.locals, (es_local){0});
    emit(&function, 0, (es_instruction){.op = ES_OP_LOCAL, .result = 1, .index = 0});
    emit(&function, 0, (es_instruction){.op = ES_OP_FIELD, .result = 2, .field = {.object = 1}});
    emit(&function, 0, (es_instruction){.op = ES_OP_OPAQUE, .result = 3});
    emit(&function, 0, (es_instruction){.op = ES_OP_STORE, .memory = {.address = stored_to, .value = 3}});
    emit(&function, 0, (es_instruction){.op = ES_OP_OPAQUE, .result = 4});
    emit(&function, 6, (es_instruction){.op = ES_OP_LOAD, .result = 5, .memory = {.address = 1}});
    function.blocks.items[3].exit.value = 4;
    es_cfg cfg = es_cfg_of(&test_arena, &function, ES_EDGES_ALL);
    es_liveness liveness = es_liveness_of(&test_arena, &cfg);

    EXPECT(liveness.last_use[3] == 3 && liveness.last_use[4] == ES_USED_ELSEWHERE && liveness.last_use[1] == 0);
    EXPECT_TEXT(live_at(&function, &liveness, 0), local_is_live_at);
    EXPECT_TEXT(live_at(&function, &liveness, liveness.bit[4]), "123456");
}

/* The state is the set of blocks that some path has passed. */
typedef struct passing {
    const es_cfg *cfg;
    uint8_t on_entry[8];
} passing;

static void unite(void *into, const void *from)
{
    *(uint8_t *)into |= *(const uint8_t *)from;
}

static void pass(void *context, es_dataflow *flow, es_block_id id, const void *state)
{
    passing *p = context;
    uint8_t after = (uint8_t)(*(const uint8_t *)state | 1U << id);

    p->on_entry[id] = *(const uint8_t *)state;
    ES_EACH(next, &p->cfg->successors[id])
        es_dataflow_send(flow, *next, &after);
    es_dataflow_send(flow, ES_BLOCK_EXIT, &after);
}

static void test_dataflow(void)
{
    es_function function = retry_loop();
    es_cfg cfg = es_cfg_of(&test_arena, &function, ES_EDGES_ALL);
    passing p = {.cfg = &cfg};
    const uint8_t entry = 0x80;

    EXPECT(!es_dataflow_solve(&cfg, &(es_dataflow_problem){1, unite, pass, 1}, &p, &entry));
    EXPECT(p.on_entry[3] == 0x83);
    EXPECT(es_dataflow_solve(&cfg, &(es_dataflow_problem){1, unite, pass, 2}, &p, &entry));
    EXPECT(p.on_entry[3] == 0xf7 && p.on_entry[0] == entry && p.on_entry[7] == 0);
}

int main(void)
{
    test_edges_and_order();
    test_paths();
    test_search();
    test_registers();
    test_liveness(1, "12456");  /* a store to the whole local ends its earlier life */
    test_liveness(2, "012456"); /* a store to one field does not */
    test_dataflow();
    return expect_finish();
}
