#include "checks/noexcept_needs.h"

#include "checks/shared/body.h"

static void need(es_noexcept_needs *needs, const es_function *function)
{
    if (function)
        es_map_put(es_inspect_arena(needs->analysis), &needs->needed, function->key, function);
}

static void need_callees(es_noexcept_needs *needs, const es_function *function)
{
    need(needs, function);
    ES_EACH(block, &function->blocks)
        ES_EACH(instruction, &block->instructions)
            need(needs, es_callee_of(needs->analysis, instruction));
}

static void survey_call(es_noexcept_needs *needs, es_producers producers, const es_instruction *call)
{
    es_analysis *analysis = needs->analysis;
    const es_function *callee = es_callee_of(analysis, call);
    const es_type *owner = callee ? es_inspect_type(analysis, callee->owner) : NULL;
    bool is_guard = es_view_type(analysis, owner).guard;

    ES_EACH(argument, &call->call->arguments)
        if (callee && (callee->is_extern_c || is_guard))
            need(needs, es_function_in(needs->analysis, producers, *argument));
    for (uint32_t i = 0; owner && is_guard && i < owner->arguments.count; i++) {
        es_function_list operators = es_inspect_call_operators(analysis, owner->arguments.items[i]);

        ES_EACH(callable, &operators)
            need_callees(needs, *callable);
    }
}

static void survey(es_noexcept_needs *needs, const es_function *function)
{
    es_arena scratch = {0};
    es_producers producers = es_producers_of(&scratch, function);

    if (function->kind == ES_FUNCTION_DESTRUCTOR)
        need_callees(needs, function);
    ES_EACH(block, &function->blocks) {
        ES_EACH(instruction, &block->instructions) {
            if (instruction->op == ES_OP_CALL)
                survey_call(needs, producers, instruction);
            /* C libraries also take their callbacks in structs. */
            if (instruction->op == ES_OP_STORE && producers[instruction->memory.address]->op == ES_OP_FIELD)
                need(needs, es_function_in(needs->analysis, producers, instruction->memory.value));
        }
    }
    es_arena_free(&scratch);
}

static bool is_needed_by_kind(const es_analysis *analysis, const es_function *body)
{
    ES_EACH(key, &body->overrides)
        if (es_inspect_function(analysis, *key)->is_noexcept)
            return true;
    return body->special == ES_SPECIAL_MOVE || body->kind == ES_FUNCTION_DESTRUCTOR || body->is_extern_c ||
           es_is_named(body, "swap") || es_patterns_match(&es_inspect_rules(analysis)->noexcept_allowed, body->name);
}

bool es_noexcept_is_needed(void *context, const es_result *row)
{
    es_noexcept_needs *needs = context;

    if (!needs->is_surveyed)
        ES_EACH(symbol, &es_inspect_program(needs->analysis)->symbols)
            ES_EACH(body, &(*symbol)->bodies)
                survey(needs, body->function);
    needs->is_surveyed = true;
    ES_EACH(body, &row->bodies)
        if (is_needed_by_kind(needs->analysis, *body) || es_map_get(&needs->needed, (*body)->key))
            return true;
    return false;
}
