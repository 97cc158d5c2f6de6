#include "ir/registers.h"

es_producers es_producers_of(es_arena *arena, const es_function *function)
{
    const es_instruction **producers = ES_NEW_ARRAY(arena, const es_instruction *, function->register_count + 1);

    ES_EACH(block, &function->blocks)
        ES_EACH(instruction, &block->instructions)
            if (instruction->result)
                producers[instruction->result] = instruction;
    return producers;
}

static void add_use(es_arena *arena, es_registers *uses, es_register used)
{
    if (used)
        ES_PUSH(arena, uses, used);
}

void es_uses_add(es_arena *arena, es_registers *uses, const es_instruction *instruction)
{
    switch (instruction->op) {
    case ES_OP_OPAQUE:
        ES_EACH(input, &instruction->inputs)
            add_use(arena, uses, *input);
        break;
    case ES_OP_FIELD:
    case ES_OP_DECAY:
    case ES_OP_CONVERT:
    case ES_OP_LOAD:
        add_use(arena, uses, es_derived_from(instruction));
        break;
    case ES_OP_PLACED:
    case ES_OP_FREE:
        add_use(arena, uses, instruction->operand);
        break;
    case ES_OP_OFFSET:
    case ES_OP_BINARY:
        add_use(arena, uses, instruction->binary.left);
        add_use(arena, uses, instruction->binary.right);
        break;
    case ES_OP_STORE:
    case ES_OP_COPY:
        add_use(arena, uses, instruction->memory.value);
        add_use(arena, uses, instruction->memory.address);
        break;
    case ES_OP_ZERO:
        add_use(arena, uses, instruction->memory.address);
        break;
    case ES_OP_CALL:
        add_use(arena, uses, instruction->call->target);
        add_use(arena, uses, instruction->call->into);
        ES_EACH(argument, &instruction->call->arguments)
            add_use(arena, uses, *argument);
        break;
    case ES_OP_UNKNOWN:
        ES_EACH(input, &instruction->unknown->inputs)
            add_use(arena, uses, input->value);
        break;
    case ES_OP_CONSTANT:
    case ES_OP_PARAMETER:
    case ES_OP_RESULT:
    case ES_OP_CAUGHT:
    case ES_OP_LOCAL:
    case ES_OP_GLOBAL:
    case ES_OP_FUNCTION:
    case ES_OP_DECLARE:
    case ES_OP_ALLOCATE:
    case ES_OP_MAY_THROW:
    case ES_OP_END_CATCH:
        break;
    }
}

es_register es_derived_from(const es_instruction *instruction)
{
    if (instruction->op == ES_OP_FIELD)
        return instruction->field.object;
    if (instruction->op == ES_OP_DECAY)
        return instruction->operand;
    if (instruction->op == ES_OP_OFFSET)
        return instruction->binary.left;
    if (instruction->op == ES_OP_CONVERT)
        return instruction->convert.operand;
    if (instruction->op == ES_OP_LOAD)
        return instruction->memory.address;
    if (instruction->op == ES_OP_CALL && instruction->call->arguments.count)
        return instruction->call->arguments.items[0];
    return 0;
}

const es_instruction *es_follow_back(es_producers producers, es_register value, unsigned through)
{
    while (producers[value] && through & ES_THROUGH(producers[value]->op))
        value = es_derived_from(producers[value]);
    return producers[value];
}

const es_instruction *es_produced_by(es_producers producers, es_register value, es_op op)
{
    const es_instruction *producer = es_follow_back(producers, value, ES_THROUGH(ES_OP_CONVERT));

    return producer && producer->op == op ? producer : NULL;
}

uint32_t es_local_at(es_producers producers, es_register address)
{
    const es_instruction *producer = producers[address];

    return producer && producer->op == ES_OP_LOCAL ? producer->index : ES_NO_LOCAL;
}
