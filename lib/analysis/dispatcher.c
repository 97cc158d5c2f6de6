#include "analysis/dispatcher.h"

#include "analysis/policy.h"

enum { FEW_TARGETS = 12 };

static es_register add_value(es_arena *arena, es_function *body, es_instruction instruction)
{
    instruction.result = body->register_count++;
    ES_PUSH(arena, &body->blocks.items[0].instructions, instruction);
    return instruction.result;
}

const es_function *es_dispatcher_of(es_analysis *analysis, const es_function *method, es_name receiver,
                                    const es_functions *targets)
{
    es_arena *arena = analysis->arena;
    es_function *body = es_map_get(&analysis->dispatchers, targets);

    if (body || targets->count <= FEW_TARGETS || method->is_variadic || method->kind != ES_FUNCTION_METHOD)
        return body;
    const es_type *result = es_type_of(analysis, method->result);
    es_call *call = ES_NEW(arena, es_call);

    body = ES_NEW(arena, es_function);
    *body = (es_function){.key = es_intern_printf("%s $overriders", method->key),
                          .name = es_intern_printf("an overrider of %s", method->name),
                          .shape = method->shape,
                          .kind = method->kind,
                          .at = method->at,
                          .owner = method->owner,
                          .result = method->result,
                          .parameters = method->parameters,
                          .is_implicit = true,
                          .register_count = 1};
    ES_PUSH(arena, &body->sites, (es_site){.at = method->at, .text = method->name});
    ES_PUSH(arena, &body->blocks, (es_block){.exit.kind = ES_EXIT_RETURN});
    *call = (es_call){.callee = method->key, .receiver = receiver};
    for (uint32_t i = 0; i < method->parameters.count; i++) {
        es_register argument = add_value(arena, body, (es_instruction){.op = ES_OP_PARAMETER, .index = i});

        ES_PUSH(arena, &call->arguments, argument);
    }
    if (es_is_in_memory(result))
        call->into = add_value(arena, body, (es_instruction){.op = ES_OP_RESULT});
    es_register value =
        add_value(arena, body, (es_instruction){.op = ES_OP_CALL, .unwind = ES_BLOCK_EXIT, .call = call});
    if (result && result->kind != ES_TYPE_VOID && !call->into)
        body->blocks.items[0].exit.value = value;
    es_map_put(arena, &analysis->dispatchers, targets, body);
    return body;
}
