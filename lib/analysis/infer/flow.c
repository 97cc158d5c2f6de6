/* A flow-insensitive taint analysis of one body. */
#include "analysis/infer/infer.h"

#include "base/text.h"

typedef struct spreading {
    const es_inferring *in;
    es_value_flow *flow;
    bool through_bounds;
    bool has_grown;
} spreading;

es_value_flow es_value_flow_new(es_arena *arena, const es_function *body)
{
    return (es_value_flow){es_producers_of(arena, body), ES_NEW_ARRAY(arena, es_origins, body->register_count + 1),
                           ES_NEW_ARRAY(arena, es_origins, body->locals.count + 1)};
}

static void add(spreading *s, es_origins *to, es_origins origins)
{
    s->has_grown |= (origins & ~*to) != 0;
    *to |= origins;
}

/* Adds to the local that `address` lies in, if it lies in one. */
static void add_to_local(spreading *s, es_register address, es_origins origins, unsigned through)
{
    const es_instruction *root = es_follow_back(s->flow->producers, address, through);

    if (root && root->op == ES_OP_LOCAL)
        add(s, &s->flow->locals[root->index], origins);
}

bool es_infer_is_wrapper(const es_inferring *in, es_name key)
{
    const es_type *type = es_type_of(in->analysis, key);
    const es_type *only =
        type && type->kind == ES_TYPE_CLASS && type->fields.count == 1 && !type->bases.count && type->arguments.count
            ? es_type_of(in->analysis, type->fields.items[0].type)
            : NULL;

    return only && only->kind == ES_TYPE_POINTER && only->target == type->arguments.items[0];
}

/* A member of a pointer class of the project's own, or a function that only puts a pointer into one. */
static bool passes_pointer_on(const es_inferring *in, const es_function *callee)
{
    const es_type *given =
        callee->parameters.count == 1 ? es_type_of(in->analysis, callee->parameters.items[0].type) : NULL;

    if (callee->kind != ES_FUNCTION_FREE)
        return es_infer_is_wrapper(in, callee->owner);
    return given && given->kind == ES_TYPE_POINTER && es_infer_is_wrapper(in, callee->result) &&
           given->target == es_type_of(in->analysis, callee->result)->arguments.items[0];
}

/* What a library's member gives is derived from its object, and what it constructs from its arguments. */
static void spread_call(spreading *s, const es_instruction *instruction)
{
    const es_function *callee = es_infer_callee(s->in, instruction);
    const es_call *call = instruction->call;
    es_origins origins = 0;

    if (!callee || callee->is_extern_c ||
        !(callee->is_modelled || es_has_prefix(callee->name, "std::") || passes_pointer_on(s->in, callee)))
        return;
    for (uint32_t i = 0; i < call->arguments.count && (!i || callee->kind != ES_FUNCTION_METHOD); i++)
        origins |= s->flow->registers[call->arguments.items[i]];
    add(s, &s->flow->registers[instruction->result], instruction->result ? origins : 0);
    if (call->into || callee->kind == ES_FUNCTION_CONSTRUCTOR)
        add_to_local(s, call->into ? call->into : call->arguments.items[0], origins, ES_THROUGH(ES_OP_FIELD));
}

static void spread_instruction(spreading *s, const es_instruction *instruction)
{
    es_origins *registers = s->flow->registers;

    switch (instruction->op) {
    case ES_OP_LOCAL:
        add(s, &registers[instruction->result], s->flow->locals[instruction->index]);
        break;
    case ES_OP_STORE:
    case ES_OP_COPY:
        add_to_local(s, instruction->memory.address, registers[instruction->memory.value], ES_THROUGH(ES_OP_FIELD));
        break;
    case ES_OP_BINARY:
        if (instruction->binary.op < ES_EQUAL)
            add(s, &registers[instruction->result],
                registers[instruction->binary.left] | registers[instruction->binary.right]);
        else if (s->through_bounds && instruction->binary.op == ES_LESS)
            add_to_local(s, instruction->binary.left, registers[instruction->binary.right],
                         ES_THROUGH(ES_OP_LOAD) | ES_THROUGH(ES_OP_CONVERT));
        break;
    case ES_OP_CALL:
        spread_call(s, instruction);
        break;
    default:
        if (instruction->result)
            add(s, &registers[instruction->result], registers[es_derived_from(instruction)]);
    }
}

void es_value_flow_spread(const es_inferring *in, const es_function *body, es_value_flow *flow, bool through_bounds)
{
    for (spreading s = {in, flow, through_bounds, true}; s.has_grown;) {
        s.has_grown = false;
        ES_EACH(block, &body->blocks)
            ES_EACH(instruction, &block->instructions)
                spread_instruction(&s, instruction);
    }
}
