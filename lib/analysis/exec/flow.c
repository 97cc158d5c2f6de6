/* Computes a body's block order, loops, liveness and constant registers. */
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
}
