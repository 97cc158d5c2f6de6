/* Builds the IR of dispatchers, one for each list of overriders. */
#include "analysis/query/dispatcher.h"

#include "analysis/query/dependencies.h"
#include "analysis/query/fingerprints.h"
#include "analysis/query/policy.h"
#include "base/limits.h"

static es_register add_value(es_arena *arena, es_function *body, es_instruction instruction)
{
    instruction.result = body->register_count++;
    ES_PUSH(arena, &body->blocks.items[0].instructions, instruction);
    return instruction.result;
}

static const es_function *make_dispatcher(es_analysis *analysis, const es_function *method, const es_type *receiver)
{
    es_arena *arena = analysis->arena;
    const es_type *result = es_type_of(analysis, method->result);
    es_call *call = ES_NEW(arena, es_call);
    es_function *body = ES_NEW(arena, es_function);

    *body = (es_function){.key = es_intern_printf("%s $overriders", method->key),
                          .name = es_intern_printf("an overrider of %s", method->name),
                          .shape = method->shape,
                          .kind = method->kind,
                          .at = method->at,
                          .owner = method->owner,
                          .result = method->result,
                          .parameters = method->parameters,
                          .is_implicit = true,
                          .register_count = 1,
                          .fingerprint = es_stir(method->fingerprint, receiver->fingerprint) | 1};
    ES_PUSH(arena, &body->sites, (es_site){.at = method->at, .text = method->name});
    ES_PUSH(arena, &body->blocks, (es_block){.exit.kind = ES_EXIT_RETURN});
    *call = (es_call){.callee = method->key, .receiver = receiver->key};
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
    es_fingerprints_add_function(analysis->fingerprints, body);
    return body;
}

const es_function *es_dispatcher_of(es_analysis *analysis, const es_function *method, const es_type *receiver,
                                    const es_functions *targets)
{
    if (targets->count <= ES_MOST_INLINE_OVERRIDERS || !receiver || method->is_variadic ||
        method->kind != ES_FUNCTION_METHOD)
        return NULL;
    const es_function *body = es_map_get(&analysis->dispatchers, targets);
    if (!body) {
        body = make_dispatcher(analysis, method, receiver);
        es_map_put(analysis->arena, &analysis->dispatchers, targets, body);
    }
    es_note_dispatch(analysis, ES_QUERY_DISPATCHER, method, receiver, body);
    return body;
}
