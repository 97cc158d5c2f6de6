/* A backward fixpoint over bit sets, which only grow. */
#include "ir/liveness.h"

#include "ir/registers.h"

typedef struct register_info {
    es_block_id home; /* the block that sets it */
    uint32_t local;   /* that a fixed register points into, or ES_NO_LOCAL */
    bool is_fixed;
    bool is_field;
} register_info;

typedef struct builder {
    const es_cfg *cfg;
    es_liveness out;
    register_info *registers;
    es_registers uses;
} builder;

/* The index after the last instruction stands for the block's exit, for which the result is NULL. */
static const es_instruction *list_uses(builder *b, const es_block *block, uint32_t index)
{
    b->uses.count = 0;
    if (index < block->instructions.count) {
        es_uses_add(b->cfg->arena, &b->uses, &block->instructions.items[index]);
        return &block->instructions.items[index];
    }
    if (block->exit.value)
        ES_PUSH(b->cfg->arena, &b->uses, block->exit.value);
    return NULL;
}

static register_info describe(const builder *b, const es_instruction *instruction, es_block_id home)
{
    es_op op = instruction->op;

    if (op == ES_OP_FIELD) {
        const register_info *object = &b->registers[instruction->field.object];

        return (register_info){.home = home, .local = object->local, .is_fixed = object->is_fixed, .is_field = true};
    }
    return (register_info){.home = home,
                           .local = op == ES_OP_LOCAL ? instruction->index : ES_NO_LOCAL,
                           .is_fixed = op == ES_OP_CONSTANT || op == ES_OP_PARAMETER || op == ES_OP_RESULT ||
                                       op == ES_OP_LOCAL || op == ES_OP_GLOBAL || op == ES_OP_FUNCTION};
}

static void find_last_uses(builder *b)
{
    const es_function *function = b->cfg->function;
    uint32_t *last_use = b->out.last_use;
    uint32_t bits = function->locals.count;

    for (uint32_t rank = 0; rank < b->cfg->count; rank++) {
        es_block_id id = b->cfg->order[rank];

        for (uint32_t i = 0; i <= function->blocks.items[id].instructions.count; i++) {
            const es_instruction *instruction = list_uses(b, &function->blocks.items[id], i);

            ES_EACH(used, &b->uses) {
                if (b->registers[*used].is_fixed || last_use[*used] == ES_USED_ELSEWHERE)
                    continue;
                last_use[*used] = b->registers[*used].home == id ? i : ES_USED_ELSEWHERE;
                if (last_use[*used] == ES_USED_ELSEWHERE)
                    b->out.bit[*used] = bits++;
            }
            if (instruction && instruction->result)
                b->registers[instruction->result] = describe(b, instruction, id);
        }
    }
    b->out.words = bits / 64 + 1;
}

static void set_bit(uint64_t *set, uint32_t bit, bool value)
{
    set[bit / 64] = (set[bit / 64] & ~((uint64_t)1 << bit % 64)) | (uint64_t)value << bit % 64;
}

static void add_live_at(const es_liveness *liveness, es_block_id block, uint64_t *set)
{
    for (uint32_t i = 0; block != ES_BLOCK_EXIT && i < liveness->words; i++)
        set[i] |= liveness->live[(size_t)block * liveness->words + i];
}

static bool is_in_local(const register_info *address)
{
    return address->is_fixed && address->local != ES_NO_LOCAL;
}

static void remove_overwritten(builder *b, const es_instruction *instruction, uint64_t *set)
{
    const register_info *stored = instruction->op == ES_OP_STORE ? &b->registers[instruction->memory.address] : NULL;

    if (b->out.last_use[instruction->result] == ES_USED_ELSEWHERE)
        set_bit(set, b->out.bit[instruction->result], false);
    if (instruction->op == ES_OP_DECLARE)
        set_bit(set, instruction->index, false);
    if (stored && is_in_local(stored) && !stored->is_field) {
        set_bit(set, stored->local, false);
        b->uses.count--; /* the address does not read the local */
    }
}

/* Turns what is live after an instruction into what is live before it. */
static void step_back(builder *b, const es_block *block, uint32_t index, uint64_t *set)
{
    if (index < block->instructions.count && b->registers[block->instructions.items[index].result].is_fixed)
        return;
    const es_instruction *instruction = list_uses(b, block, index);
    if (instruction)
        remove_overwritten(b, instruction, set);
    if (instruction && es_may_unwind(instruction))
        add_live_at(&b->out, instruction->unwind, set);
    ES_EACH(used, &b->uses) {
        if (is_in_local(&b->registers[*used]))
            set_bit(set, b->registers[*used].local, true);
        else if (b->out.last_use[*used] == ES_USED_ELSEWHERE)
            set_bit(set, b->out.bit[*used], true);
    }
}

es_liveness es_liveness_of(es_arena *arena, const es_cfg *cfg)
{
    const es_function *function = cfg->function;
    builder b = {.cfg = cfg,
                 .out = {.last_use = ES_NEW_ARRAY(arena, uint32_t, function->register_count + 1),
                         .bit = ES_NEW_ARRAY(arena, uint32_t, function->register_count + 1)},
                 .registers = ES_NEW_ARRAY(cfg->arena, register_info, function->register_count + 1)};

    find_last_uses(&b);
    size_t size = b.out.words * sizeof(uint64_t);
    uint64_t *set = es_arena_alloc(cfg->arena, size);
    b.out.live = es_arena_alloc(arena, size * function->blocks.count);
    for (bool again = true; again;) {
        again = false;
        for (uint32_t rank = cfg->count; rank > 0; rank--) {
            es_block_id id = cfg->order[rank - 1];
            uint64_t *on_entry = &b.out.live[(size_t)id * b.out.words];

            memset(set, 0, size);
            ES_EACH(next, &cfg->successors[id])
                add_live_at(&b.out, *next, set);
            for (uint32_t i = function->blocks.items[id].instructions.count + 1; i > 0; i--)
                step_back(&b, &function->blocks.items[id], i - 1, set);
            again |= cfg->has_loop && memcmp(set, on_entry, size) != 0;
            memcpy(on_entry, set, size);
        }
    }
    return b.out;
}
