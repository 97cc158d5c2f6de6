/* Liveness is a backward fixpoint over bit sets, which only grow. A local counts as live where code may still name it;
 * what pointers keep alive is the state's business. */
#include "analysis/exec/flow.h"

#include "analysis/query/policy.h"

typedef ES_ARRAY(es_block_id) block_ids;

typedef struct builder {
    es_run *run;
    es_arena *scratch;
    es_flow *flow;
    block_ids *successors;
    uint32_t *depth; /* of loops */
    uint8_t *seen;
    es_registers uses;
} builder;

static void add_successor(builder *b, block_ids *list, es_block_id target)
{
    if (target != ES_BLOCK_EXIT && (!list->count || list->items[list->count - 1] != target))
        ES_PUSH(b->scratch, list, target);
}

static void find_successors(builder *b, const es_block *block, block_ids *out)
{
    es_exit_kind kind = block->exit.kind;

    ES_EACH(instruction, &block->instructions)
        if (es_may_unwind(instruction))
            add_successor(b, out, instruction->unwind);
    if (kind == ES_EXIT_BRANCH || kind == ES_EXIT_CATCH)
        add_successor(b, out, block->exit.other);
    if (kind != ES_EXIT_RETURN && kind != ES_EXIT_RESUME && kind != ES_EXIT_UNREACHABLE)
        add_successor(b, out, block->exit.next);
}

/* Post-order, going out of loops first, so that the reverse has each loop before its exits. */
static void visit(builder *b, es_block_id block)
{
    b->seen[block] = true;
    for (int stays = 0; stays < 2; stays++)
        ES_EACH(next, &b->successors[block])
            if (!b->seen[*next] && (stays || b->depth[*next] < b->depth[block]))
                visit(b, *next);
    b->flow->order[b->flow->count++] = block;
}

static void rank_blocks(builder *b)
{
    es_flow *flow = b->flow;

    memset(b->seen, 0, b->run->function->blocks.count);
    flow->count = 0;
    visit(b, 0);
    for (uint32_t i = 0; i < flow->count / 2; i++) {
        es_block_id swapped = flow->order[i];

        flow->order[i] = flow->order[flow->count - 1 - i];
        flow->order[flow->count - 1 - i] = swapped;
    }
    for (uint32_t i = 0; i < flow->count; i++)
        flow->rank[flow->order[i]] = i;
}

static bool find_headers(builder *b)
{
    bool has_loop = false;

    memset(b->flow->is_header, 0, b->run->function->blocks.count);
    for (uint32_t i = 0; i < b->flow->count; i++)
        ES_EACH(next, &b->successors[b->flow->order[i]])
            if (b->flow->rank[*next] <= i)
                b->flow->is_header[*next] = has_loop = true;
    return has_loop;
}

static void measure_loops(builder *b)
{
    es_arena *arena = b->scratch;
    const es_flow *flow = b->flow;
    block_ids *predecessors = ES_NEW_ARRAY(arena, block_ids, b->run->function->blocks.count);
    uint32_t *loop = ES_NEW_ARRAY(arena, uint32_t, b->run->function->blocks.count);
    block_ids todo = {0};

    for (uint32_t i = 0; i < flow->count; i++)
        ES_EACH(next, &b->successors[flow->order[i]])
            ES_PUSH(arena, &predecessors[*next], flow->order[i]);
    for (uint32_t i = 0; i < flow->count; i++) {
        if (flow->is_header[flow->order[i]])
            ES_PUSH(arena, &todo, flow->order[i]);
        while (todo.count) {
            es_block_id block = todo.items[--todo.count];

            if (loop[block] == i + 1)
                continue;
            loop[block] = i + 1;
            b->depth[block]++;
            ES_EACH(before, &predecessors[block])
                if (flow->rank[*before] >= i)
                    ES_PUSH(arena, &todo, *before);
        }
    }
}

static const es_term *fixed_value(const builder *b, const es_instruction *instruction)
{
    es_analysis *analysis = b->run->analysis;
    const es_term **fixed = b->flow->fixed;

    switch (instruction->op) {
    case ES_OP_CONSTANT:
        return es_typed_constant(instruction->constant, es_type_of(analysis, instruction->type));
    case ES_OP_PARAMETER:
        return es_argument(analysis, b->run->function, (int)instruction->index);
    case ES_OP_RESULT:
        return es_argument(analysis, b->run->function, ES_RESULT_ARGUMENT);
    case ES_OP_LOCAL:
        return es_address(b->flow->locals[instruction->index]);
    case ES_OP_GLOBAL:
        return es_address(es_global_place(analysis, instruction->key));
    case ES_OP_FUNCTION:
        return es_named(ES_CODE, instruction->key, 0);
    case ES_OP_FIELD:
        if (!fixed[instruction->field.object])
            return NULL;
        return es_address(
            es_part(es_deref(fixed[instruction->field.object]), es_field_slot(analysis, instruction->field.key)));
    default:
        return NULL;
    }
}

static void use(builder *b, es_register used)
{
    if (used)
        ES_PUSH(b->scratch, &b->uses, used);
}

/* Fills `b->uses`. Index `count` stands for the block's exit. */
static void list_uses(builder *b, const es_block *block, uint32_t index)
{
    b->uses.count = 0;
    if (index >= block->instructions.count || !block->instructions.items) {
        use(b, block->exit.value);
        return;
    }
    const es_instruction *instruction = &block->instructions.items[index];
    switch (instruction->op) {
    case ES_OP_OPAQUE:
        ES_EACH(input, &instruction->inputs)
            use(b, *input);
        break;
    case ES_OP_FIELD:
        use(b, instruction->field.object);
        break;
    case ES_OP_DECAY:
    case ES_OP_FREE:
        use(b, instruction->operand);
        break;
    case ES_OP_OFFSET:
    case ES_OP_BINARY:
        use(b, instruction->binary.left);
        use(b, instruction->binary.right);
        break;
    case ES_OP_CONVERT:
        use(b, instruction->convert.operand);
        break;
    case ES_OP_STORE:
    case ES_OP_COPY:
        use(b, instruction->memory.value);
        use(b, instruction->memory.address);
        break;
    case ES_OP_LOAD:
    case ES_OP_ZERO:
        use(b, instruction->memory.address);
        break;
    case ES_OP_CALL:
        use(b, instruction->call->target);
        use(b, instruction->call->into);
        ES_EACH(argument, &instruction->call->arguments)
            use(b, *argument);
        break;
    case ES_OP_UNKNOWN:
        ES_EACH(input, &instruction->unknown->inputs)
            use(b, input->value);
        break;
    default:
        break;
    }
}

static void classify_registers(builder *b)
{
    const es_function *function = b->run->function;
    es_flow *flow = b->flow;
    es_block_id *home = ES_NEW_ARRAY(b->scratch, es_block_id, function->register_count);
    uint32_t bits = function->locals.count;

    for (uint32_t rank = 0; rank < flow->count; rank++) {
        const es_block *block = &function->blocks.items[flow->order[rank]];

        for (uint32_t i = 0; i <= block->instructions.count; i++) {
            list_uses(b, block, i);
            ES_EACH(used, &b->uses) {
                if (flow->fixed[*used] || flow->last_use[*used] == UINT32_MAX)
                    continue;
                flow->last_use[*used] = home[*used] == flow->order[rank] ? i : UINT32_MAX;
                if (flow->last_use[*used] == UINT32_MAX)
                    flow->bit[*used] = bits++;
            }
            es_register result = i < block->instructions.count ? block->instructions.items[i].result : 0;
            if (result) {
                home[result] = flow->order[rank];
                flow->fixed[result] = fixed_value(b, &block->instructions.items[i]);
            }
        }
    }
    flow->words = bits / 64 + 1;
}

static void set_bit(uint64_t *set, uint32_t bit, bool value)
{
    set[bit / 64] = (set[bit / 64] & ~((uint64_t)1 << bit % 64)) | (uint64_t)value << bit % 64;
}

static void add_live_at(const es_flow *flow, es_block_id block, uint64_t *set)
{
    for (uint32_t i = 0; block != ES_BLOCK_EXIT && i < flow->words; i++)
        set[i] |= flow->live[(size_t)block * flow->words + i];
}

/* The local that a register is a fixed address in; else NULL. */
static const es_term *local_of(const es_flow *flow, es_register address)
{
    const es_term *fixed = flow->fixed[address];

    return fixed && fixed->kind == ES_ADDRESS && es_root(fixed->a)->kind == ES_LOCAL ? es_root(fixed->a) : NULL;
}

static void step_back(builder *b, const es_block *block, uint32_t index, uint64_t *set)
{
    const es_flow *flow = b->flow;
    const es_instruction *instruction = index < block->instructions.count ? &block->instructions.items[index] : NULL;

    if (instruction && instruction->result && flow->fixed[instruction->result])
        return;
    list_uses(b, block, index);
    if (instruction) {
        const es_term *stored = instruction->op == ES_OP_STORE ? local_of(flow, instruction->memory.address) : NULL;

        if (instruction->result && flow->last_use[instruction->result] == UINT32_MAX)
            set_bit(set, flow->bit[instruction->result], false);
        if (instruction->op == ES_OP_DECLARE)
            set_bit(set, instruction->index, false);
        if (stored && flow->fixed[instruction->memory.address]->a == stored) {
            set_bit(set, (uint32_t)stored->n, false);
            b->uses.count--;
        }
        if (es_may_unwind(instruction))
            add_live_at(flow, instruction->unwind, set);
    }
    ES_EACH(used, &b->uses) {
        if (local_of(flow, *used))
            set_bit(set, (uint32_t)local_of(flow, *used)->n, true);
        else if (flow->last_use[*used] == UINT32_MAX)
            set_bit(set, flow->bit[*used], true);
    }
}

static void find_live(builder *b, bool has_loop)
{
    es_flow *flow = b->flow;
    size_t size = flow->words * sizeof(uint64_t);
    uint64_t *set = es_arena_alloc(b->scratch, size);

    flow->live = es_arena_alloc(b->run->arena, size * b->run->function->blocks.count);
    for (bool again = true; again;) {
        again = false;
        for (uint32_t rank = flow->count; rank > 0; rank--) {
            es_block_id id = flow->order[rank - 1];
            const es_block *block = &b->run->function->blocks.items[id];

            memset(set, 0, size);
            ES_EACH(next, &b->successors[id])
                add_live_at(flow, *next, set);
            for (uint32_t i = block->instructions.count + 1; i > 0; i--)
                step_back(b, block, i - 1, set);
            again |= has_loop && memcmp(set, &flow->live[(size_t)id * flow->words], size) != 0;
            memcpy(&flow->live[(size_t)id * flow->words], set, size);
        }
    }
}

void es_flow_build(es_run *run, es_flow *out)
{
    const es_function *function = run->function;
    es_arena *arena = run->arena;
    uint32_t count = function->blocks.count;
    es_arena scratch = {0};
    builder b = {.run = run,
                 .scratch = &scratch,
                 .flow = out,
                 .successors = ES_NEW_ARRAY(&scratch, block_ids, count),
                 .depth = ES_NEW_ARRAY(&scratch, uint32_t, count),
                 .seen = ES_NEW_ARRAY(&scratch, uint8_t, count)};

    *out = (es_flow){.order = ES_NEW_ARRAY(arena, es_block_id, count),
                     .rank = ES_NEW_ARRAY(arena, uint32_t, count),
                     .is_header = ES_NEW_ARRAY(arena, bool, count),
                     .fixed = ES_NEW_ARRAY(arena, const es_term *, function->register_count + 1),
                     .locals = ES_NEW_ARRAY(arena, const es_term *, function->locals.count),
                     .last_use = ES_NEW_ARRAY(arena, uint32_t, function->register_count + 1),
                     .bit = ES_NEW_ARRAY(arena, uint32_t, function->register_count + 1)};
    for (uint32_t i = 0; i < function->locals.count; i++) {
        unsigned flags = es_type_flags(run->analysis, function->locals.items[i].type) & ES_BOOLEAN;

        out->locals[i] =
            es_term_make((es_term){.kind = ES_LOCAL, .n = i, .flags = (uint16_t)(flags | ES_HAS_LOCAL | ES_OWN)});
    }
    for (uint32_t i = 0; i < count; i++)
        find_successors(&b, &function->blocks.items[i], &b.successors[i]);
    rank_blocks(&b);
    bool has_loop = find_headers(&b);
    if (has_loop) {
        measure_loops(&b);
        rank_blocks(&b);
        find_headers(&b);
    }
    classify_registers(&b);
    find_live(&b, has_loop);
    es_arena_free(&scratch);
}
