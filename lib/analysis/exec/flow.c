/* Computes a body's block order, loops, liveness, constant registers and the ids of its instructions. */
#include "analysis/exec/flow.h"

#include "analysis/query/policy.h"
#include "ir/liveness.h"

/* The value of a register that ir/liveness.h calls fixed; else NULL. */
static const es_term *fixed_value(const es_run *run, const es_flow *flow, const es_instruction *instruction)
{
    es_analysis *analysis = run->analysis;
    const es_term **fixed = flow->fixed;

    switch (instruction->op) {
    case ES_OP_CONSTANT:
        return es_typed_constant(instruction->constant, es_type_of(analysis, instruction->type));
    case ES_OP_PARAMETER:
        return es_argument(analysis, run->function, (int)instruction->index);
    case ES_OP_RESULT:
        return es_argument(analysis, run->function, ES_RESULT_ARGUMENT);
    case ES_OP_LOCAL:
        return es_address(flow->locals[instruction->index]);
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

int64_t es_flow_point(const es_flow *flow, const es_instruction *instruction, uint32_t rank, uint32_t index)
{
    const int64_t *twin = flow->twins.count ? es_map_get(&flow->twins, instruction) : NULL;

    return twin ? *twin : es_id_within((int64_t)(rank + 1) << ES_RANK_SHIFT, index);
}

/* What the copies of an instruction in both orders of evaluation have in common; 0 if it has no twin. */
static uint64_t twin_key(const es_site *site, const es_instruction *instruction, uint32_t loops_before)
{
    if (!site->open_expression || !es_has_unwind(instruction))
        return 0;
    uint64_t key = es_stir(es_stir(site->open_expression, loops_before), (uintptr_t)site->text);

    key = es_stir(es_stir(key, site->at.line), site->at.column);
    return es_stir(key, instruction->op == ES_OP_CALL ? (uintptr_t)instruction->call->callee : instruction->op) | 1;
}

/* Lists in `forward` the ids of the left-to-right copies or, with `is_reversed`, gives each to one other copy. An id
 * tells which loop made it, so twins have no loop's head between them. A destructor may run on the paths of both. */
static void pair_twins(es_run *run, es_flow *flow, es_map *forward, bool is_reversed)
{
    uint32_t loops = 0;

    for (uint32_t rank = 0; rank < flow->count; rank++) {
        const es_block *block = &run->function->blocks.items[flow->order[rank]];

        loops += flow->is_header[flow->order[rank]];
        ES_EACH(instruction, &block->instructions) {
            const es_site *site = &run->function->sites.items[instruction->site];
            uint64_t key = site->is_reversed == is_reversed ? twin_key(site, instruction, loops) : 0;

            if (!key || (instruction->op == ES_OP_CALL && instruction->call->callee &&
                         es_symbol_by_key(run->analysis, instruction->call->callee)->declaration->kind ==
                             ES_FUNCTION_DESTRUCTOR))
                continue;
            int64_t id = es_flow_point(flow, instruction, rank, (uint32_t)(instruction - block->instructions.items));
            const int64_t *twin = es_map_get_id(forward, key);

            if (is_reversed && twin)
                es_map_put(run->arena, &flow->twins, instruction, twin);
            es_map_put_id(run->arena, forward, key, is_reversed ? NULL : es_arena_copy(run->arena, &id, sizeof id));
        }
    }
}

void es_flow_build(es_run *run, es_flow *out)
{
    const es_function *function = run->function;
    es_arena *arena = run->arena;
    uint32_t count = function->blocks.count;
    es_arena scratch = {0};
    es_cfg cfg = es_cfg_of(&scratch, function, ES_EDGES_ALL);

    es_cfg_order_by_loops(&cfg);
    es_liveness liveness = es_liveness_of(arena, &cfg);
    *out = (es_flow){.count = cfg.count,
                     .order = es_arena_copy(arena, cfg.order, count * sizeof *cfg.order),
                     .rank = es_arena_copy(arena, cfg.rank, count * sizeof *cfg.rank),
                     .is_header = es_arena_copy(arena, cfg.is_header, count * sizeof *cfg.is_header),
                     .fixed = ES_NEW_ARRAY(arena, const es_term *, function->register_count + 1),
                     .locals = ES_NEW_ARRAY(arena, const es_term *, function->locals.count),
                     .last_use = liveness.last_use,
                     .bit = liveness.bit,
                     .words = liveness.words,
                     .live = liveness.live};
    es_arena_free(&scratch);
    for (uint32_t i = 0; i < function->locals.count; i++) {
        unsigned flags = es_type_flags(run->analysis, function->locals.items[i].type) & ES_BOOLEAN;

        out->locals[i] =
            es_term_make((es_term){.kind = ES_LOCAL, .n = i, .flags = (uint16_t)(flags | ES_HAS_LOCAL | ES_OWN)});
    }
    for (uint32_t rank = 0; rank < out->count; rank++)
        ES_EACH(instruction, &function->blocks.items[out->order[rank]].instructions)
            if (instruction->result)
                out->fixed[instruction->result] = fixed_value(run, out, instruction);
    es_map forward = {0};
    pair_twins(run, out, &forward, false);
    if (forward.count)
        pair_twins(run, out, &forward, true);
}
