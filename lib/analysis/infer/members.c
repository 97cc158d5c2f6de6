/* Classifies the loads, stores and calls that name a member. */
#include "analysis/infer/members.h"

#include "analysis/query/policy.h"

static es_writing writing_of_store(es_producers producers, const es_instruction *store)
{
    const es_instruction *value = es_follow_back(producers, store->memory.value, ES_THROUGH(ES_OP_CONVERT));

    if (!value)
        return ES_WRITES_VALUE;
    if (value->op == ES_OP_CONSTANT)
        return value->constant ? ES_WRITES_LITERAL : ES_WRITES_ZERO;
    if (value->op == ES_OP_BINARY && (value->binary.op == ES_ADD || value->binary.op == ES_SUBTRACT)) {
        const es_instruction *old = es_produced_by(producers, value->binary.left, ES_OP_LOAD);

        if (old && old->memory.address == store->memory.address)
            return ES_WRITES_STEP;
    }
    return value->op == ES_OP_CALL || value->op == ES_OP_ALLOCATE ? ES_WRITES_RESULT : ES_WRITES_VALUE;
}

static es_writing writing_of_method(const es_inferring *in, const es_function *method)
{
    es_name name = es_intern(es_unqualified(method->name));

    if (strcmp(name, "operator=") == 0 || strcmp(name, "reset") == 0)
        return method->parameters.count < 2 || strstr(method->shape, "nullptr_t") || strstr(method->shape, "nullopt_t")
                   ? ES_WRITES_ZERO
                   : ES_WRITES_RESULT;
    if (es_name_is(in->analysis, name, ES_CLASS_SHRINKING))
        return ES_WRITES_STEP;
    if (!es_name_is(in->analysis, name, ES_CLASS_GROWING))
        return ES_WRITES_NOTHING;
    return es_class_is(in->analysis, es_type_of(in->analysis, method->owner), ES_CLASS_ATOMIC) ? ES_WRITES_STEP
                                                                                               : ES_WRITES_RESULT;
}

/* A scalar member that a call is given by an address that it may write through. */
static const es_member *output_of(const es_inferring *in, es_producers producers, const es_call *call, es_name wanted)
{
    const es_function *callee =
        es_symbol_by_key(in->analysis, call->callee ? call->callee : call->signature)->declaration;
    const es_member *found = NULL;

    for (uint32_t i = 0; !callee->is_modelled && i < call->arguments.count && i < callee->parameters.count; i++) {
        const es_member *member = es_infer_field_at(in, producers, call->arguments.items[i]);
        const es_type *parameter = member ? es_type_of(in->analysis, callee->parameters.items[i].type) : NULL;

        if (parameter && !parameter->target_is_const &&
            !es_is_in_memory(es_type_of(in->analysis, member->field->type)) &&
            (!found || member->field->name == wanted))
            found = member;
    }
    return found;
}

static es_member_write written_by_call(const es_inferring *in, es_producers producers,
                                       const es_instruction *instruction, es_name wanted)
{
    const es_function *callee = es_infer_callee(in, instruction);
    const es_member *object = callee && callee->kind == ES_FUNCTION_METHOD
                                  ? es_infer_field_at(in, producers, instruction->call->arguments.items[0])
                                  : NULL;
    es_writing how = object ? writing_of_method(in, callee) : ES_WRITES_NOTHING;

    if (how != ES_WRITES_NOTHING)
        return (es_member_write){object, how};
    return (es_member_write){output_of(in, producers, instruction->call, wanted), ES_WRITES_OUTPUT};
}

es_member_write es_member_written(const es_inferring *in, es_producers producers, const es_instruction *instruction,
                                  es_name wanted)
{
    es_member_write write = {0};

    if (instruction->op == ES_OP_CALL)
        write = written_by_call(in, producers, instruction, wanted);
    else if (instruction->op == ES_OP_STORE || instruction->op == ES_OP_COPY)
        write = (es_member_write){es_infer_field_at(in, producers, instruction->memory.address),
                                  writing_of_store(producers, instruction)};
    return write.member && write.member->field->name ? write : (es_member_write){0};
}

const es_member *es_member_read(const es_inferring *in, es_producers producers, const es_instruction *instruction)
{
    const es_function *callee = es_infer_callee(in, instruction);
    const es_member *member = NULL;

    if (callee && callee->kind == ES_FUNCTION_METHOD && strcmp(es_unqualified(callee->name), "operator bool") == 0)
        member = es_infer_field_at(in, producers, instruction->call->arguments.items[0]);
    else if (instruction && instruction->op == ES_OP_LOAD)
        member = es_infer_field_at(in, producers, instruction->memory.address);
    return member && member->field->name ? member : NULL;
}
