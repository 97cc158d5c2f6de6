/* Turns the builder's blocks into a body: skips blocks that only jump, drops those that nothing reaches, joins those
 * that always run in a row, and numbers the rest in reverse postorder. Each block is visited once in each step. */
#include "front/builder/builder.h"

#include "base/limits.h"

typedef struct layout {
    es_builder *builder;
    uint32_t *predecessors; /* by block; not zero once it has been reached */
    bool *is_ordered;
    ES_ARRAY(es_block_id) postorder;
} layout;

typedef void edge_visitor(layout *l, es_block_id *target);

static void visit_edge(layout *l, es_block_id *target, edge_visitor *visit)
{
    if (*target != ES_BLOCK_EXIT)
        visit(l, target);
}

/* The edge that should come first in the body is visited last. */
static void visit_edges(layout *l, es_block *block, edge_visitor *visit)
{
    ES_EACH(instruction, &block->instructions)
        if (es_has_unwind(instruction))
            visit_edge(l, &instruction->unwind, visit);
    switch (block->exit.kind) {
    case ES_EXIT_BRANCH:
    case ES_EXIT_CATCH:
        visit_edge(l, &block->exit.other, visit);
        visit_edge(l, &block->exit.next, visit);
        break;
    case ES_EXIT_JUMP:
    case ES_EXIT_THROW:
    case ES_EXIT_RETHROW:
        visit_edge(l, &block->exit.next, visit);
        break;
    case ES_EXIT_RETURN:
    case ES_EXIT_RESUME:
    case ES_EXIT_UNREACHABLE:
        break;
    }
}

static void reach(layout *l, es_block_id *target)
{
    es_block *blocks = l->builder->blocks.items;

    /* The limit on hops stops at an empty infinite loop, `for (;;) {}`. */
    for (int hops = 0; hops < 64; hops++) {
        if (blocks[*target].instructions.count || blocks[*target].exit.kind != ES_EXIT_JUMP)
            break;
        *target = blocks[*target].exit.next;
    }
    if (l->predecessors[*target]++ == 0)
        visit_edges(l, &blocks[*target], reach);
}

static void order(layout *l, es_block_id *target)
{
    es_builder *b = l->builder;
    es_block *block = &b->blocks.items[*target];

    if (l->is_ordered[*target])
        return;
    l->is_ordered[*target] = true;
    while (block->exit.kind == ES_EXIT_JUMP && l->predecessors[block->exit.next] == 1 &&
           block->instructions.count < ES_LONG_BLOCK) {
        const es_block *next = &b->blocks.items[block->exit.next];

        ES_EACH(instruction, &next->instructions)
            ES_PUSH(&b->scratch, &block->instructions, *instruction);
        block->exit = next->exit;
    }
    visit_edges(l, block, order);
    ES_PUSH(&b->scratch, &l->postorder, *target);
}

/* By now `predecessors` holds the new numbers. */
static void renumber(layout *l, es_block_id *target)
{
    *target = l->predecessors[*target];
}

void es_build_finish(es_builder *b)
{
    es_arena *arena = b->arena;
    es_function *function = b->function;
    layout l = {
        .builder = b,
        .predecessors = ES_NEW_ARRAY(&b->scratch, uint32_t, b->blocks.count),
        .is_ordered = ES_NEW_ARRAY(&b->scratch, bool, b->blocks.count),
    };
    es_block_id entry = 0;

    l.predecessors[entry] = 1;
    visit_edges(&l, &b->blocks.items[entry], reach);
    order(&l, &entry);

    uint32_t count = l.postorder.count;
    function->blocks.items = ES_NEW_ARRAY(arena, es_block, count);
    function->blocks.count = function->blocks.room = count;
    for (uint32_t i = 0; i < count; i++)
        l.predecessors[l.postorder.items[i]] = count - 1 - i;
    ES_EACH(id, &l.postorder) {
        es_block *from = &b->blocks.items[*id], *to = &function->blocks.items[l.predecessors[*id]];

        visit_edges(&l, from, renumber);
        *to = *from;
        ES_MOVE_ITEMS(arena, &to->instructions);
    }
    function->locals.items = b->locals.items;
    function->locals.count = b->locals.count;
    ES_MOVE_ITEMS(arena, &function->locals);
    function->sites.items = b->sites.items;
    function->sites.count = b->sites.count;
    ES_MOVE_ITEMS(arena, &function->sites);
    function->register_count = b->register_count;
    es_arena_free(&b->scratch);
}
